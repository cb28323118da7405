#include "core/run/causes/causes.h"
#include "core/run/causes/repair.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

namespace texelbench::causes {
namespace {

using Bytes = std::array<std::byte, 4>;
using Order = std::array<int, 4>;

constexpr Order inOrder{0, 1, 2, 3};

/// One number in the four bytes of a colour.
bool isPacked(const Format& format) {
    return format.storage.scalar == Scalar::Unorm8 && format.cellsPerTexel == 1;
}

double unpacked(const Format& format, const Bytes& bytes) {
    double value = 0;
    format.decodeRun(bytes.data(), 0, {&value, 1});
    return value;
}

Bytes packed(const Format& format, double value) {
    Bytes bytes{};
    format.encodeRun({&value, 1}, 0, bytes.data());
    return bytes;
}

Bytes bytesAt(const Mismatch& mismatch, Cell cell) {
    const TexelPart texel = mismatch.texels.layout.texelOf(cell);
    Bytes bytes{};
    std::memcpy(bytes.data(), mismatch.texels.texel(texel.x, texel.y).data(), bytes.size());
    return bytes;
}

/// Every other order of the first `count` channels, the reverse first.
std::vector<Order> otherOrders(int count) {
    std::vector<Order> orders;
    for (Order order = inOrder; std::next_permutation(order.begin(), order.begin() + count);)
        orders.insert(orders.begin(), order);
    return orders;
}

std::string swizzleOf(const Order& order, int count = 4) {
    std::string text = ".";
    for (int i = 0; i < count; ++i)
        text += "rgba"[order[i]];
    return text;
}

/// The channels that the worst cell's shader wrote, before the texture clamped them. Empty if they are not known.
std::vector<double> writtenChannels(const Mismatch& mismatch) {
    const auto trace = mismatch.witness.follow("result", mismatch.wrong.front(), {.maxReads = 0});
    if (!trace || std::ssize(trace->steps) != trace->counts.steps)
        return {};
    const auto last =
        std::ranges::find(trace->steps.rbegin(), trace->steps.rend(), trace->outputLine, &trace::Step::line);
    return last != trace->steps.rend() ? last->components : std::vector<double>();
}

/// The bytes hold the right number, but in another order or another format.
std::optional<std::string> misplacedBytes(const Mismatch& mismatch) {
    const Format& format = mismatch.format();
    for (const Order& order : otherOrders(4)) {
        const auto fits = [&](Cell cell) {
            const Bytes bytes = bytesAt(mismatch, cell);
            return mismatch.verdict.accepts(
                cell, unpacked(format, {bytes[order[0]], bytes[order[1]], bytes[order[2]], bytes[order[3]]}));
        };
        if (mismatch.holdsEverywhere(fits))
            return fmt::format("The bytes are right but in the wrong order: {} has its {} in r, so write {}.",
                               format.name, format.name == "rgba8-base255" ? "exponent" : "lowest byte",
                               swizzleOf(order));
    }
    for (const Format* other : formats()) {
        const auto fits = [&](Cell cell) {
            const double value = unpacked(*other, bytesAt(mismatch, cell));
            return std::abs(value - mismatch.verdict.expected[cell]) <=
                   mismatch.verdict.toleranceAt(cell) + (other->integer ? 0 : other->resolution(value));
        };
        if (isPacked(*other) && other != &format && mismatch.holdsEverywhere(fits))
            return fmt::format("The numbers are right, but packed as {} where the output is {}: change one to suit the "
                               "other.",
                               other->name, format.name);
    }
    return std::nullopt;
}

/// The bytes are what a known slip makes of the right number.
std::optional<std::string> spoiltBytes(const Mismatch& mismatch) {
    const Format& format = mismatch.format();
    const auto bytesAre = [&](int channels, auto predicted) {
        return mismatch.holdsEverywhere([&](Cell cell) {
            const double expected = mismatch.verdict.expected[cell];
            const Bytes got = bytesAt(mismatch, cell), wanted = packed(format, expected);
            for (int i = 0; i < channels; ++i) {
                const double byte = std::clamp<double>(predicted(expected, static_cast<int>(wanted[i]), i), 0, 255);
                if (!(std::abs(static_cast<int>(got[i]) - byte) <= 0.51))
                    return false;
            }
            return true;
        });
    };
    const std::vector<double> written = writtenChannels(mismatch);
    const double worst = mismatch.verdict.expected[mismatch.wrong.front()];
    if (!written.empty() && std::abs(written[0] - worst) <= 1e-4 * std::abs(worst) &&
        (written.size() < 2 || written[1] == written[0] || std::abs(worst) < 1) &&
        bytesAre(1, [](double value, int, int) { return 255 * value; }))
        return fmt::format(
            "The output is a plain number, but {} needs it split into four bytes: include {} and use its "
            "function to pack it.",
            format.name, format.helper);
    const auto isByte = [](double channel) { return channel >= 0 && channel <= 255 && channel == std::round(channel); };
    if (!written.empty() && std::ranges::all_of(written, isByte) && std::ranges::max(written) > 1)
        return "The bytes are written as 0 to 255, but a colour runs from 0 to 1 and is clamped: divide them by 255.0.";
    if (bytesAre(4, [](double, int byte, int) { return byte * 255.0 / 256; }))
        return "The bytes are divided by 256, which makes those above 127 one too small: divide them by 255.0.";
    if (format.integer && bytesAre(4, [](double value, int, int i) { return std::floor(std::ldexp(value, -8 * i)); }))
        return "Each byte still has the higher bytes in it, and is clamped: keep only its own 8 bits, with & 255.";
    return std::nullopt;
}

/// Lets a kernel read a packed texel as if it held `contentsOf(format, bytes)`.
template <typename ContentsOf>
Repair repacking(ContentsOf contentsOf) {
    return {.change = [contentsOf](const Layout& layout, std::array<double, 4>& texel) {
        if (!isPacked(*layout.format))
            return;
        Bytes bytes{};
        std::ranges::transform(texel, bytes.begin(),
                               [](double v) { return static_cast<std::byte>(std::lround(255 * v)); });
        texel = contentsOf(*layout.format, bytes);
    }};
}

std::array<double, 4> channelsOf(const Bytes& bytes, double divisor) {
    std::array<double, 4> channels{};
    std::ranges::transform(bytes, channels.begin(), [&](std::byte byte) { return static_cast<int>(byte) / divisor; });
    return channels;
}

} // namespace

std::optional<Finding> findWrongPacking(const Mismatch& mismatch) {
    std::optional<std::string> advice;
    if (isPacked(mismatch.format())) {
        advice = misplacedBytes(mismatch);
        advice = advice ? advice : spoiltBytes(mismatch);
    } else if (mismatch.format().storage.scalar == Scalar::Unorm8) {
        const Cell cell = mismatch.wrong.front();
        const std::vector<double> written = writtenChannels(mismatch);
        if (written.size() == 4 && written[cell.col % 4] > 1 &&
            mismatch.verdict.accepts(cell, written[cell.col % 4] / 255))
            advice =
                "The output is written as 0 to 255, but a colour runs from 0 to 1 and is clamped: divide it by 255.0.";
    }
    if (!advice)
        return std::nullopt;
    const trace::Trace* trace = mismatch.witness.usual(mismatch.wrong.front());
    return Finding{*advice, trace ? trace->outputLine : 0};
}

std::optional<Finding> findWrongChannels(const Mismatch& mismatch) {
    const int count = mismatch.format().cellsPerTexel;
    for (const Order& order : otherOrders(count)) {
        const auto sourceOf = [&](Cell cell) {
            return Cell{cell.row, cell.col / count * count + order[cell.col % count]};
        };
        if (mismatch.got.cols() > count && mismatch.isRearranged(sourceOf, 4))
            return Finding{fmt::format("The channels of each texel are in the order {}, but r is the first of its {} "
                                       "columns: look at the swizzles.",
                                       swizzleOf(order, count), count)};
    }
    if (count > 1 && mismatch.isRearranged([&](Cell cell) { return Cell{cell.row, cell.col / count * count}; }, 3))
        return Finding{fmt::format("Each texel repeats its r, but in {} its channels are {} different columns: compute "
                                   "all of them.",
                                   mismatch.format().name, count)};
    return std::nullopt;
}

std::optional<Finding> findWrongUnpacking(const Mismatch& mismatch) {
    const auto anyInput = [&](auto test) {
        return std::ranges::any_of(mismatch.plan.resources, [&](const plan::Resource& resource) {
            return &resource != &mismatch.plan.resources[mismatch.plan.result] && test(*resource.layout.format);
        });
    };
    std::vector<std::pair<Repair, std::string>> guesses;
    if (anyInput([](const Format& format) { return format.channels == 4; }))
        guesses.emplace_back(
            Repair{.change = [](const Layout&, std::array<double, 4>& texel) { std::ranges::reverse(texel); }},
            "with its channels in reverse order: r comes first, and in a packed integer it is the lowest byte.");
    if (anyInput(isPacked)) {
        guesses.emplace_back(
            repacking([](const Format&, const Bytes& bytes) { return channelsOf(bytes, 1); }),
            "as bytes from 0 to 255, but a shader sees the byte k as k / 255: multiply by 255 and round.");
        guesses.emplace_back(repacking([](const Format&, const Bytes& bytes) { return channelsOf(bytes, 256); }),
                             "as if the byte k were k / 256, but it is k / 255: multiply by 255 and round.");
        guesses.emplace_back(repacking([](const Format& format, const Bytes& bytes) {
                                 return std::array<double, 4>{unpacked(format, bytes), 0, 0, 1};
                             }),
                             "as a plain number, but it is packed in four bytes: unpack it with its format's include.");
        for (const Format* other : formats())
            if (isPacked(*other))
                guesses.emplace_back(
                    repacking([other](const Format& format, const Bytes& bytes) {
                        return channelsOf(packed(*other, unpacked(format, bytes)), 255);
                    }),
                    fmt::format("as {}, which is not its format: change one to suit the other.", other->name));
    }
    for (const auto& [repair, advice] : guesses)
        if (const std::optional<Site> site = siteMendedBy(mismatch, repair))
            return Finding{site->reads() + ' ' + advice, site->line};
    return std::nullopt;
}

} // namespace texelbench::causes
