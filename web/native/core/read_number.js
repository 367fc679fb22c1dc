// A library for Emscripten: `std::from_chars` for floats, by JavaScript's own parser.
addToLibrary({
    /**
     * The float that is nearest to digits × 10^exponent, given the nearest double. Rounding that
     * again is right unless it lies halfway between two floats.
     */
    $nearestFloat: (double, digits, exponent) => {
        const low = Math.fround(double * (1 - Number.EPSILON));
        const high = Math.fround(double * (1 + Number.EPSILON));
        if (low === high) return low;
        const halfway = (low + Math.min(high, 2 ** 128)) / 2;
        const power = BigInt(10) ** BigInt(Math.abs(exponent));
        let exact = BigInt(digits) << BigInt(150);
        let limit = BigInt(halfway * 2 ** 150);
        if (exponent < 0) limit *= power;
        else exact *= power;
        if (exact === limit) return Math.fround(halfway);
        return exact < limit ? low : high;
    },

    read_number__deps: ["$nearestFloat"],
    read_number: (first, last, isFloat, length, isInRange) => {
        let text = "";
        for (let at = first; at < last; at++) text += String.fromCharCode(HEAPU8[at]);
        const pattern = /^-?(?:(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d+))?|inf(?:inity)?|nan)/i;
        const [read, whole, fraction, exponent] = pattern.exec(text) ?? [""];
        HEAPU32[length >> 2] = read.length;
        const sign = read.startsWith("-") ? -1 : 1;
        if (whole === undefined) {
            HEAPU8[isInRange] = 1;
            return /inf/i.test(read) ? sign * Infinity : NaN;
        }
        const digits = whole + fraction;
        let size = Math.abs(Number(read));
        if (isFloat) size = nearestFloat(size, digits, (exponent ?? 0) - fraction.length);
        HEAPU8[isInRange] = size === 0 ? !/[1-9]/.test(digits) : size < Infinity;
        return sign * size;
    },
});
