#include "core/web/types.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace texelbench::web {
namespace {

using glsl::NumericType;

enum class Gives { Widest, Floats, Ints, Uints, Bools, Float, Uint, Bool, Vec2, Vec4, Texel, Size, Transposed, Outer };

struct BuiltinFamily {
    /// A letter an argument, and the last repeats: f float, u uint, c the base common to all, - as it is.
    std::string_view takes;
    Gives gives;
    std::string_view names;
};

constexpr BuiltinFamily builtinFamilies[]{
    {"f", Gives::Widest,
     "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 sqrt "
     "inversesqrt floor trunc round roundEven ceil fract mod modf mix step smoothstep fma normalize cross reflect "
     "refract faceforward dFdx dFdy fwidth matrixCompMult inverse"},
    {"c", Gives::Widest, "abs sign min max clamp not"},
    {"f", Gives::Float, "length distance dot determinant"},
    {"c", Gives::Bools, "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual"},
    {"f", Gives::Bools, "isnan isinf"},
    {"-", Gives::Bool, "any all"},
    {"f", Gives::Ints, "floatBitsToInt"},
    {"f", Gives::Uints, "floatBitsToUint"},
    {"-", Gives::Floats, "intBitsToFloat"},
    {"u", Gives::Floats, "uintBitsToFloat"},
    {"-", Gives::Ints, "bitCount findLSB findMSB"},
    {"-", Gives::Widest, "bitfieldExtract bitfieldReverse bitfieldInsert"},
    {"uu-", Gives::Widest, "uaddCarry usubBorrow umulExtended"},
    {"f-", Gives::Widest, "ldexp frexp"},
    {"f", Gives::Uint, "packHalf2x16 packUnorm2x16 packSnorm2x16 packUnorm4x8"},
    {"u", Gives::Vec4, "unpackUnorm4x8"},
    {"u", Gives::Vec2, "unpackHalf2x16 unpackUnorm2x16 unpackSnorm2x16"},
    {"f", Gives::Texel, "texture textureProj textureLod textureProjLod textureGrad textureProjGrad"},
    {"-f-f", Gives::Texel, "textureOffset textureProjOffset"},
    {"-ff-", Gives::Texel, "textureLodOffset textureProjLodOffset"},
    {"-fff-", Gives::Texel, "textureGradOffset textureProjGradOffset"},
    {"-", Gives::Texel, "texelFetch texelFetchOffset"},
    {"-", Gives::Size, "textureSize"},
    {"f", Gives::Transposed, "transpose"},
    {"f", Gives::Outer, "outerProduct"},
};

const BuiltinFamily* familyOf(std::string_view name) {
    static const auto byName = [] {
        std::map<std::string_view, const BuiltinFamily*> families;
        for (const BuiltinFamily& family : builtinFamilies)
            for (const std::string_view member : split(family.names, ' '))
                families[member] = &family;
        return families;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? nullptr : found->second;
}

NumericType shapeOf(const Type& type) {
    return type.numeric().value_or(NumericType{});
}

Type builtinResult(Gives gives, const std::vector<Type>& parameters) {
    const Type& widest =
        *std::ranges::max_element(parameters, {}, [](const Type& type) { return shapeOf(type).components(); });
    const NumericType first = shapeOf(parameters.front());
    const std::string& sampler = parameters.front().name;
    switch (gives) {
    case Gives::Widest:
        return widest;
    case Gives::Floats:
        return widest.rebased(Base::Float);
    case Gives::Ints:
        return widest.rebased(Base::Int);
    case Gives::Uints:
        return widest.rebased(Base::Uint);
    case Gives::Bools:
        return widest.rebased(Base::Bool);
    case Gives::Float:
        return {"float"};
    case Gives::Uint:
        return {"uint"};
    case Gives::Bool:
        return {"bool"};
    case Gives::Vec2:
        return {"vec2"};
    case Gives::Vec4:
        return {"vec4"};
    case Gives::Texel:
        return {sampler.substr(0, sampler.find("sampler")) + "vec4"};
    case Gives::Size:
        return {sampler.ends_with("2D") ? "ivec2" : "ivec3"};
    case Gives::Transposed:
        return Type::of({Base::Float, first.columns, first.rows});
    case Gives::Outer:
        return Type::of({Base::Float, first.rows, shapeOf(parameters.back()).rows});
    }
    return {};
}

} // namespace

Type Type::of(NumericType numeric) {
    constexpr std::array scalars{"float", "double", "int", "uint", "bool"};
    if (numeric.columns > 1)
        return {fmt::format("{}mat{}x{}", numeric.prefix(), numeric.columns, numeric.rows)};
    if (numeric.rows > 1)
        return {fmt::format("{}vec{}", numeric.prefix(), numeric.rows)};
    return {scalars.at(static_cast<size_t>(numeric.base))};
}

std::optional<NumericType> Type::numeric() const {
    return array ? std::nullopt : NumericType::named(name);
}

Type Type::rebased(Base base) const {
    const auto shape = numeric();
    return shape ? of({base, shape->rows, shape->columns}) : *this;
}

Type Type::element() const {
    const auto shape = numeric();
    return shape ? of({shape->base, shape->columns > 1 ? shape->rows : 1}) : Type{name};
}

bool Type::widensTo(Base base) const {
    const auto shape = numeric();
    return shape && ((shape->base == Base::Int && (base == Base::Uint || base == Base::Float)) ||
                     (shape->base == Base::Uint && base == Base::Float));
}

Base commonBase(const std::vector<Type>& types) {
    for (const Base base : {Base::Float, Base::Uint})
        if (std::ranges::any_of(types, [&](const Type& type) { return type.numeric() && shapeOf(type).base == base; }))
            return base;
    return Base::Int;
}

Type arithmeticResult(const Type& left, std::string_view operation, const Type& right) {
    if (!left.numeric() || !right.numeric())
        return {};
    const NumericType a = shapeOf(left), b = shapeOf(right);
    if (a.components() == 1)
        return right;
    if (operation != "*" || b.components() == 1 || (a.columns == 1 && b.columns == 1))
        return left;
    return Type::of(a.columns == 1 ? NumericType{a.base, b.columns} : NumericType{a.base, a.rows, b.columns});
}

const Signature* bestOverload(const std::vector<Signature>& overloads, const std::vector<Type>& arguments) {
    const Signature* best = nullptr;
    size_t fewest = arguments.size() + 1;
    for (const Signature& overload : overloads) {
        size_t conversions = 0;
        const auto takes = [&](const Type& parameter, const Type& argument) {
            const Base base = shapeOf(parameter).base;
            conversions += parameter != argument ? 1 : 0;
            return parameter == argument || (argument.widensTo(base) && argument.rebased(base) == parameter);
        };
        if (std::ranges::equal(overload.parameters, arguments, takes) && conversions < fewest) {
            best = &overload;
            fewest = conversions;
        }
    }
    return best;
}

bool isBuiltinFunction(std::string_view name) {
    return familyOf(name) != nullptr;
}

std::optional<Signature> builtinSignature(std::string_view name, const std::vector<Type>& arguments) {
    const BuiltinFamily* family = familyOf(name);
    if (!family || arguments.empty())
        return std::nullopt;
    Signature signature{{}, arguments};
    for (size_t i = 0; i < arguments.size(); ++i) {
        const char takes = family->takes[std::min(i, family->takes.size() - 1)];
        const Base base = takes == 'f' ? Base::Float : takes == 'u' ? Base::Uint : commonBase(arguments);
        if (takes != '-' && arguments[i].widensTo(base))
            signature.parameters[i] = arguments[i].rebased(base);
    }
    signature.result = builtinResult(family->gives, signature.parameters);
    return signature;
}

} // namespace texelbench::web
