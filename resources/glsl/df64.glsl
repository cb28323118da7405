// df64: a number as the sum of two floats, x high and y low. It has about 14 digits.
//
// Every operation finds its own rounding error and keeps it in the low float. By the rules of
// algebra that error is zero, so an optimiser deletes it unless the variables are `precise`.
// The range is a float's. Under about 1e-24 the digits thin out, as GPUs drop denormal low parts.

vec2 df64(float value) { return vec2(value, 0.0); }
vec2 decodeDf64(vec4 texel) { return texel.rg; }
vec4 encodeDf64(vec2 value) { return vec4(value, 0.0, 1.0); }

// Knuth's two-sum: a + b exactly, as the rounded sum and what rounding dropped.
vec2 df64TwoSum(float a, float b) {
    precise float sum = a + b;
    precise float ofB = sum - a;
    precise float error = (a - (sum - ofB)) + (b - ofB);
    return vec2(sum, error);
}

// The same in fewer steps, where |a| >= |b|.
vec2 df64QuickSum(float a, float b) {
    precise float sum = a + b;
    precise float error = b - (sum - a);
    return vec2(sum, error);
}

// Dekker's split: two halves of 12 bits, whose products are exact. Huge values are scaled first.
vec2 df64Split(float a) {
    bool huge = abs(a) > 1e30;
    precise float small = huge ? a * (1.0 / 65536.0) : a;
    precise float spread = 4097.0 * small;
    precise float high = (spread - (spread - small)) * (huge ? 65536.0 : 1.0);
    precise float low = a - high;
    return vec2(high, low);
}

// a * b exactly. fma(a, b, -a * b) would give the error too, but not every driver fuses it.
vec2 df64TwoProduct(float a, float b) {
    vec2 p = df64Split(a), q = df64Split(b);
    precise float product = a * b;
    precise float error = ((p.x * q.x - product) + p.x * q.y + p.y * q.x) + p.y * q.y;
    return vec2(product, error);
}

// The error term of an infinity is NaN, and a zero loses its sign. A plain float gets both right.
vec2 df64OrPlain(vec2 result, float plain) {
    return isnan(result.y) || isinf(result.y) || (result.x == 0.0 && plain == 0.0) ? vec2(plain, 0.0) : result;
}

vec2 df64Add(vec2 a, vec2 b) {
    vec2 high = df64TwoSum(a.x, b.x), low = df64TwoSum(a.y, b.y);
    precise float middle = high.y + low.x;
    vec2 sum = df64QuickSum(high.x, middle);
    precise float rest = sum.y + low.y;
    return df64OrPlain(df64QuickSum(sum.x, rest), high.x);
}

vec2 df64Sub(vec2 a, vec2 b) { return df64Add(a, -b); }

vec2 df64Mul(vec2 a, vec2 b) {
    vec2 product = df64TwoProduct(a.x, b.x);
    precise float rest = product.y + (a.x * b.y + a.y * b.x);
    return df64OrPlain(df64QuickSum(product.x, rest), product.x);
}

// Long division: a float's quotient, then the quotients of what it left over.
vec2 df64Div(vec2 a, vec2 b) {
    precise float first = a.x / b.x;
    vec2 left = df64Sub(a, df64Mul(b, df64(first)));
    precise float second = left.x / b.x;
    left = df64Sub(left, df64Mul(b, df64(second)));
    precise float third = left.x / b.x;
    vec2 quotient = df64QuickSum(first, second);
    precise float rest = quotient.y + third;
    return df64OrPlain(df64QuickSum(quotient.x, rest), first);
}

// One step of Newton's method doubles the digits of a float's root.
vec2 df64Sqrt(vec2 a) {
    precise float root = sqrt(a.x);
    if (a.x == 0.0) return a;
    precise float correction = df64Sub(a, df64TwoProduct(root, root)).x / (2.0 * root);
    return df64OrPlain(df64QuickSum(root, correction), root);
}

bool df64Less(vec2 a, vec2 b) { return a.x < b.x || (a.x == b.x && a.y < b.y); }
