#include "core/gl/engine.h"

#include "core/gl/detail/calls.h"
#include "core/gl/detail/launcher.h"
#include "core/gl/detail/loop_alarm.h"
#include "core/gl/detail/phase_clock.h"
#include "core/gl/detail/program_cache.h"

#include <algorithm>
#include <numeric>

namespace texelbench::gl {
namespace {

/// An input that is on the device.
struct Resident {
    Matrix matrix;
    Texels texels;
    TexturePtr texture;
    double encodeMs = 0, uploadMs = 0;
};

/// The last execution, which a repeated or a longer one can learn from.
struct History {
    plan::Plan plan;
    std::vector<double> drawMs;
    std::vector<TexturePtr> textures; ///< Kept only for stepping.
};

TextureKind kindOf(const plan::Resource& resource) {
    return {resource.layout.format->storage, resource.extent(), resource.layered ? resource.layers() : 0};
}

/// How many draws, from the first, do just the same work in both plans.
size_t commonDraws(const plan::Plan& a, const plan::Plan& b) {
    const auto same = [&](plan::ResourceId id) {
        const plan::Resource &one = a.resources[id], &other = b.resources[id];
        return one.layout == other.layout && one.input.has_value() == other.input.has_value() &&
               (!one.input || one.input->sharesCellsWith(*other.input));
    };
    size_t count = 0;
    while (count < std::min(a.draws.size(), b.draws.size()) && a.draws[count] == b.draws[count] &&
           std::ranges::all_of(a.draws[count].reads, same, &plan::Read::resource) &&
           std::ranges::all_of(a.draws[count].writes, same, &plan::Write::resource))
        ++count;
    return a.programs == b.programs ? count : 0;
}

/// A cell with a long loop may take milliseconds, so such a draw begins with few cells and never takes very many.
Pace firstPace(const plan::Program& program, bool software) {
    const bool loops = !program.guard.loops.empty();
    const double least = software ? (loops ? 512 : 1 << 16) : (loops ? 1 << 14 : 1 << 22);
    const double most = loops ? least * 32 : 1e9;
    const auto inItems = [&](double invocations) {
        return std::max(software ? 4.0 : 1.0, invocations / program.groupInvocations);
    };
    // A large GPU needs hundreds of work groups to be busy at all.
    const double groups = program.text.isCompute() && !software ? 16 : 1;
    return {inItems(least * groups), inItems(most * groups)};
}

} // namespace

struct Engine::Caches {
    TexturePool pool;
    ProgramCache programs;
    Launcher launcher;
    std::vector<Resident> residents;
    History history;
};

/// One execution: a method for each phase.
class Engine::Run {
public:
    Run(const plan::Plan& plan, const ExecuteOptions& options, Caches& caches, bool software)
        : plan_(plan), options_(options), caches_(caches), known_(commonDraws(plan, caches.history.plan)),
          textures_(plan.resources.size()), texels_(plan.resources.size()), drawMs_(plan.draws.size()), alarm_(plan) {
        for (const plan::Program& program : plan.programs)
            paces_.push_back(firstPace(program, software));
    }

    Execution execute() && {
        setUp();
        clock_.enter(Phase::Compile);
        compile();
        encodeAndUpload();
        clock_.enter(Phase::Kernel);
        for (size_t index = resumeSteps(); index < plan_.draws.size(); ++index)
            runDraw(index);
        clock_.enter(Phase::Readback);
        texels_[plan_.result] = download(plan_.result);
        clock_.enter(Phase::Decode);
        Matrix result = decode(*texels_[plan_.result]);
        Execution execution{
            std::move(result), clock_.finish(), {textures_.begin(), textures_.end()}, std::move(texels_)};
        caches_.history = {plan_, std::move(drawMs_), options_.resume ? textures_ : std::vector<TexturePtr>()};
        return execution;
    }

private:
    void setUp() {
        const auto holds = [](const Resident& resident, const plan::Resource& resource) {
            return resource.input && resource.input->sharesCellsWith(resident.matrix) &&
                   resource.layout == resident.texels.layout;
        };
        std::erase_if(caches_.residents, [&](const Resident& resident) {
            return options_.reupload || std::ranges::none_of(plan_.resources, [&](const plan::Resource& resource) {
                       return holds(resident, resource);
                   });
        });
        std::vector<TextureKind> kinds;
        std::ranges::transform(plan_.resources, std::back_inserter(kinds), kindOf);
        caches_.pool.deleteFree(kinds);

        for (plan::ResourceId id = 0; id < plan_.resources.size(); ++id) {
            const auto resident = std::ranges::find_if(
                caches_.residents, [&](const Resident& kept) { return holds(kept, plan_.resources[id]); });
            const bool kept = resident != caches_.residents.end();
            textures_[id] = kept ? resident->texture : caches_.pool.acquire(kinds[id]);
            if (kept || textures_[id]->uses > 0)
                clock_.skipped(Phase::Setup, textures_[id]->setupMs);
            if (kept) {
                texels_[id] = resident->texels;
                clock_.skipped(Phase::Encode, resident->encodeMs);
                clock_.skipped(Phase::Upload, resident->uploadMs);
            }
        }
        for (const plan::Draw& draw : plan_.draws)
            framebufferOf(draw.writes);
    }

    void compile() {
        std::vector<bool> fresh;
        for (const plan::Program& planned : plan_.programs) {
            options_.cancellation.throwIfStopped();
            std::shared_ptr<CachedProgram> program = caches_.programs.find(planned);
            fresh.push_back(!program);
            if (program)
                clock_.skipped(Phase::Compile, program->compileMs);
            programs_.push_back(program ? program : caches_.programs.compile(planned));
        }
        // The machine code can depend on the sizes of the textures too, so each combination gets an empty draw.
        std::set<std::vector<size_t>> prepared;
        for (const plan::Draw& draw : plan_.draws) {
            std::vector<size_t> combination{draw.program};
            std::ranges::transform(draw.reads, std::back_inserter(combination), &plan::Read::resource);
            if (!prepared.insert(combination).second)
                continue;
            options_.cancellation.throwIfStopped();
            const Stopwatch stopwatch;
            const BoundDraw bound = bind(draw);
            caches_.launcher.begin(bound, options_.fill);
            caches_.launcher.launchNothing(bound);
            caches_.launcher.end(bound);
            GL_CALL(glFinish);
            programs_[draw.program]->compileMs += fresh[draw.program] ? stopwatch.elapsedMs() : 0;
        }
        throwIfGlFailed("preparing a draw");
        alarm_ = LoopAlarm(plan_); // The empty draws ran vertex shaders on inputs that were not there yet.
    }

    void encodeAndUpload() {
        for (plan::ResourceId id = 0; id < plan_.resources.size(); ++id) {
            const plan::Resource& resource = plan_.resources[id];
            if (!resource.input || texels_[id])
                continue;
            options_.cancellation.throwIfStopped();
            clock_.enter(Phase::Encode);
            Stopwatch stopwatch;
            texels_[id] = encode(*resource.input, resource.layout);
            const double encodeMs = stopwatch.lapMs();
            clock_.enter(Phase::Upload);
            gl::upload(*texels_[id], *textures_[id]);
            GL_CALL(glFinish);
            caches_.residents.push_back({*resource.input, *texels_[id], textures_[id], encodeMs, stopwatch.lapMs()});
        }
    }

    /// Copies the textures of the last run's steps, which its Report may still show. Returns the first draw that is
    /// left.
    size_t resumeSteps() {
        const History& last = caches_.history;
        const size_t done = last.plan.endOfSteps;
        if (!options_.resume || last.textures.empty() || done == 0 || done > known_)
            return 0;
        std::set<plan::ResourceId> written;
        for (size_t index = 0; index < done; ++index)
            for (const plan::Write& write : plan_.draws[index].writes)
                if (!plan_.resources[write.resource].layered && written.insert(write.resource).second)
                    Framebuffer({last.textures[write.resource]}).copyTo(*textures_[write.resource]);
        std::copy_n(last.drawMs.begin(), done, drawMs_.begin());
        clock_.skipped(Phase::Kernel, std::accumulate(drawMs_.begin(), drawMs_.end(), 0.0));
        return done;
    }

    void runDraw(size_t index) {
        const Stopwatch stopwatch;
        const plan::Draw& draw = plan_.draws[index];
        const BoundDraw bound = bind(draw);
        if (!bound.planned.writesEveryCell) {
            bound.framebuffer.bind();
            bound.framebuffer.clear(bound.planned.additive ? std::nullopt : std::optional(options_.fill));
        }
        caches_.launcher.begin(bound, options_.fill);
        try {
            runSlices(bound, index);
        } catch (const Error&) {
            caches_.launcher.end(bound);
            throw;
        }
        caches_.launcher.end(bound);

        const bool readLater = index + 1 < plan_.draws.size() || index < plan_.endOfSteps;
        const bool layered = plan_.resources[draw.writes.front().resource].layered;
        if (readLater && !layered) {
            bound.framebuffer.bind();
            for (int target = 0; target < std::ssize(draw.writes); ++target)
                bound.framebuffer.zeroPadding(target, plan_.resources[draw.writes[target].resource].layout);
        }
        drawMs_[index] = stopwatch.elapsedMs();
        clock_.addToPass(bound.planned.name, drawMs_[index], !layered);
        if (options_.roundTrips && !layered && index + 1 < plan_.draws.size())
            roundTrip(draw);
    }

    void runSlices(const BoundDraw& bound, size_t index) {
        constexpr int shadedTogether = 4;
        Pace& pace = paces_[bound.draw.program];
        const bool knownToBeShort = index < known_ && caches_.history.drawMs[index] < 2 * Pace::targetMs;
        for (Slicer slicer(Launcher::gridOf(bound.planned, bound.draw),
                           bound.planned.text.isCompute() ? 1 : shadedTogether);
             !slicer.done();) {
            options_.cancellation.throwIfStopped();
            const Stopwatch stopwatch;
            const Slice slice = slicer.next(knownToBeShort ? HUGE_VAL : pace.current);
            caches_.launcher.launch(bound, slice);
            GL_CALL(glFinish);
            pace.learn(static_cast<double>(slice.extent.area()), stopwatch.elapsedMs());
            throwIfGlFailed("running the kernel");
            alarm_.check(bound.planned);
            if (options_.progress)
                options_.progress((static_cast<double>(index) + slicer.fractionDone()) /
                                  static_cast<double>(plan_.draws.size()));
        }
    }

    void roundTrip(const plan::Draw& draw) {
        for (const plan::Write& write : draw.writes) {
            clock_.enter(Phase::Readback);
            const Texels texels = download(write.resource);
            clock_.enter(Phase::Upload);
            gl::upload(texels, *textures_[write.resource]);
        }
        clock_.enter(Phase::Kernel);
    }

    Texels download(plan::ResourceId id) { return framebufferOf({{id}}).download(plan_.resources[id].layout); }

    const Framebuffer& framebufferOf(const std::vector<plan::Write>& writes) {
        std::vector<TexturePtr> targets;
        targets.reserve(writes.size());
        for (const plan::Write& write : writes)
            targets.push_back(textures_[write.resource]);
        return framebuffers_.try_emplace(targets, targets).first->second;
    }

    BoundDraw bind(const plan::Draw& draw) {
        return {plan_.programs[draw.program], draw, programs_[draw.program]->program, framebufferOf(draw.writes),
                textures_};
    }

    const plan::Plan& plan_;
    const ExecuteOptions& options_;
    Caches& caches_;
    size_t known_; ///< The draws that the last execution timed.
    PhaseClock clock_;
    std::vector<TexturePtr> textures_;
    std::vector<std::optional<Texels>> texels_;
    std::vector<double> drawMs_;
    LoopAlarm alarm_;
    std::vector<Pace> paces_;
    std::vector<std::shared_ptr<CachedProgram>> programs_;
    std::map<std::vector<TexturePtr>, Framebuffer> framebuffers_;
};

Engine::Engine(const Device& device) : device_(device), caches_(std::make_unique<Caches>()) {}

Engine::~Engine() = default;

Execution Engine::execute(const plan::Plan& plan, const ExecuteOptions& options) {
    glFinish(); // Nothing from before is counted.
    return Run(plan, options, *caches_, device_.software).execute();
}

Texels Engine::download(const TextureLease& texture, const Layout& layout) {
    return Framebuffer({texture.texture_}).download(layout);
}

TextureLease Engine::upload(const Texels& texels) {
    TexturePtr texture = caches_->pool.acquire({texels.layout.format->storage, texels.layout.extent()});
    gl::upload(texels, *texture);
    glFinish(); // Another context is about to read it.
    return TextureLease(std::move(texture));
}

void Engine::forget() {
    caches_->residents.clear();
    caches_->history = {};
    caches_->pool.deleteFree();
}

} // namespace texelbench::gl
