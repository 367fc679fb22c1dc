// Geometry on any number type. It has no guard: each namespace with a `Real` includes it.

struct Vector {
    Real x;
    Real y;
    Real z;
};

MOTES_INLINE Vector operator+(const Vector& a, const Vector& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

MOTES_INLINE Vector operator-(const Vector& a, const Vector& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

MOTES_INLINE Vector operator*(const Vector& a, Real scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}

MOTES_INLINE Real dot(const Vector& a, const Vector& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

MOTES_INLINE Vector cross(const Vector& a, const Vector& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

MOTES_INLINE Real length(const Vector& a) {
    return sqrt(dot(a, a));
}

/// A NaN stays one.
MOTES_INLINE Real clamp(Real x, Real low, Real high) {
    return min(high, max(low, x));
}

/// 1 / x, or 0 where x is too small for that to be finite. x is not negative.
MOTES_INLINE Real inverse_or_zero(Real x) {
    return if_less(x, 1e-18F, 0.0F, 1.0F / max(x, 1e-18F));
}

MOTES_INLINE Vector if_less(Real a, Real b, const Vector& then, const Vector& otherwise) {
    return {if_less(a, b, then.x, otherwise.x), if_less(a, b, then.y, otherwise.y),
            if_less(a, b, then.z, otherwise.z)};
}

template <class Condition>
MOTES_INLINE Vector select(Condition mask, const Vector& then, const Vector& other) {
    return {select(mask, then.x, other.x), select(mask, then.y, other.y),
            select(mask, then.z, other.z)};
}
