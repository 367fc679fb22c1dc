// The loop round an op's body. It has no guard: each target's namespace includes it.

/// What a kernel knows of an input when it is compiled.
enum class Access : std::uint8_t { held, array, either };

/// Whether it is no more than a few instructions.
constexpr bool is_light(Op op) {
    return op <= Op::life_share && op != Op::mix_colors;
}

/// The rows that one turn of an op's loop takes. A light op would spend more on the loop than on
/// one vector, and one that descends fetches for each turn, so those take a cache line.
template <Op op>
inline constexpr std::size_t turn_rows =
    (is_light(op) || signature(op).descends) && lanes > 1 ? max_lanes : lanes;

/// From one turn to the next. A descending row wraps round after 0.
template <Op op>
inline constexpr std::size_t turn_step = signature(op).descends ? 0 - turn_rows<op> : turn_rows<op>;

template <Op op>
MOTES_INLINE std::size_t first_row(std::size_t count) {
    return signature(op).descends ? (count - 1) / turn_rows<op> * turn_rows<op> : 0;
}

/// An input. Where it may be either, one number is spread over a turn's rows, which are read again
/// and again, so that the loop has no branch.
template <Op op, Access access>
struct Source {
    const float* data;
    std::size_t row_mask = ~std::size_t{0};
    Real held = 0.0F;

    MOTES_INLINE Source(Operand operand, const Memory& memory, float* spread)
        : data(memory.at(operand)) {
        if constexpr (access == Access::held) held = *data;
        if (access != Access::either || varies(operand.bank)) return;
        const Real only = *data;
        for (std::size_t i = 0; i < turn_rows<op>; i += lanes) store(only, spread + i);
        data = spread;
        row_mask = 0;
    }

    /// A vector of the turn that starts at `turn`.
    [[nodiscard]] MOTES_INLINE Real at(std::size_t turn, std::size_t offset) const {
        if constexpr (access == Access::held) return held;
        return load(data + (turn & row_mask) + offset);
    }
};

constexpr Access access_of(Usage usage, std::size_t input) {
    if ((usage.steady >> input & 1U) != 0) return Access::held;
    return (usage.varying >> input & 1U) != 0 ? Access::array : Access::either;
}

template <std::size_t index>
MOTES_INLINE Real output(Real only) {
    return only;
}

template <std::size_t index, std::size_t count>
MOTES_INLINE Real output(const Outputs<count>& outputs) {
    return outputs.at[index];
}

/// Fetches the cache line of particle `i` in each array. The turns of a line share that work.
template <std::size_t arrays, std::size_t rows>
MOTES_INLINE void fetch(const float* const* upcoming, std::size_t i) {
    constexpr std::size_t turns = arrays > 1 ? max_lanes / rows : 1;
    constexpr std::size_t share = (arrays + turns - 1) / turns;
    if constexpr (lanes > 1 && arrays > 0) {
        static_assert(share * turns <= max_op_fetches);
        const float* const* own = upcoming + i / rows % turns * share;
        for (std::size_t array = 0; array < share; ++array) prefetch(own[array], i);
    }
}

/// Fetches the lines of the records that come some vectors later.
MOTES_INLINE void fetch_records(const float* records) {
    for (std::size_t word = 0; word < lanes * record_words; word += max_lanes)
        prefetch(records, 64 * record_words + word);
}

/// How far ahead an op that works in place fetches its own arrays. It takes a sixth off a step that
/// waits for memory, and a lead of half or twice as much gains less.
inline constexpr std::size_t lead_rows = 5 * max_lanes;

template <Op op, bool streaming, std::size_t in_place = 0, std::size_t... out, class... Sources>
MOTES_INLINE void loop(const Operand* outputs, const Memory& memory, std::size_t count,
                       const float* const* upcoming, std::index_sequence<out...>,
                       Sources... sources) {
    const float* const inputs[std::max(sizeof...(out), sizeof...(sources))] = {sources.data...};
    float* const targets[] = {out < in_place ? const_cast<float*>(inputs[out])
                                             : memory.at(outputs[out])...};
    for (std::size_t i = first_row<op>(count); i < count; i += turn_step<op>) {
        fetch<signature(op).fetches, turn_rows<op>>(upcoming, i);
        if constexpr (signature(op).descends && lanes > 1) {
            for (std::size_t array = 0; array < in_place; ++array)
                prefetch(inputs[array], i - lead_rows);
        }
        for (std::size_t offset = 0; offset < turn_rows<op>; offset += lanes) {
            const auto result = body(Tag<op>{}, sources.at(i, offset)...);
            if constexpr (writes_records(op)) {
                if (!streaming) fetch_records(targets[0] + i * record_words);
                store_records<streaming>(result.at, targets[0] + i * record_words);
            } else {
                (store(output<out>(result), targets[out] + i + offset), ...);
            }
        }
    }
}

template <Op op, Usage usage, bool streaming, std::size_t in_place, std::size_t... in>
MOTES_INLINE void open_and_loop(const Operand* operands, const Memory& memory, std::size_t count,
                                const float* const* upcoming, std::index_sequence<in...>) {
    alignas(sizeof(Real)) float spread[sizeof...(in)][turn_rows<op>];
    loop<op, streaming, in_place>(
        operands + sizeof...(in), memory, count, upcoming,
        std::make_index_sequence<signature(op).outputs>(),
        Source<op, access_of(usage, in)>(operands[in], memory, spread[in])...);
}

template <Op op, Usage usage, bool streaming>
void kernel(const Operand* operands, const Memory& memory, std::size_t count,
            const float* const* upcoming) {
    constexpr auto inputs = std::make_index_sequence<signature(op).inputs>();
    if constexpr (constexpr std::size_t kept = signature(op).in_place;
                  kept != 0 && usage != Usage{}) {
        if (std::equal(operands, operands + kept, operands + inputs.size())) {
            return open_and_loop<op, usage, streaming, kept>(operands, memory, count, upcoming,
                                                             inputs);
        }
    }
    open_and_loop<op, usage, streaming, 0>(operands, memory, count, upcoming, inputs);
}

// Few of a group are spent, so two are listed whether they are there or not, without a branch.
inline std::size_t find_spent(const float* values, std::size_t count, std::uint16_t* indices) {
    constexpr std::size_t group = 64;
    constexpr std::uint64_t last = std::uint64_t{1} << (group - 1);
    std::size_t found = 0;
    for (std::size_t first = 0; first < count; first += group) {
        std::uint64_t living = 0;
        for (std::size_t i = 0; i < group; i += lanes) {
            living |= std::uint64_t{bits_of(load(values + first + i) > 0.0F)} << i;
        }
        std::uint64_t spent = ~living;
        if (count - first < group) spent &= ~(~std::uint64_t{0} << (count - first));
        std::uint16_t* next = indices + found;
        found += std::popcount(spent);
        do {
            for (int twice = 0; twice < 2; ++twice, spent &= spent - 1) {
                *next++ = static_cast<std::uint16_t>(first + std::countr_zero(spent | last));
            }
        } while (spent != 0);
    }
    return found;
}

template <std::size_t... word>
MOTES_INLINE void store_finite(const float* const* arrays, std::size_t i, float* to,
                               std::index_sequence<word...>) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const Real words[] = {
        if_less(abs(load(arrays[word] + i)), infinity, load(arrays[word] + i), 0.0F)...};
    store_records<false, sprite_words>(words, to);
}

inline void interleave(const std::array<const float*, sprite_words>& given, std::size_t count,
                       float* records) {
    const std::array arrays = given;
    for (std::size_t i = 0; i < count; i += lanes, records += lanes * sprite_words) {
        for (std::size_t word = 0; word < sprite_words; word += record_words) {
            fetch_records(records + word * lanes);
            store_finite(&arrays[word], i, records + word,
                         std::make_index_sequence<record_words>());
        }
    }
}

// `min` and `max` give their second argument for a NaN, which is how a ball is left out.
inline void enclose(const float* const* balls, std::size_t count, float* box) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Real least[] = {box[0], box[1], box[2]};
    Real most[] = {box[3], box[4], box[5]};
    for (std::size_t i = 0; i < count; i += lanes) {
        const Real middle[] = {load(balls[0] + i), load(balls[1] + i), load(balls[2] + i)};
        Real radius = load(balls[3] + i) + (middle[0] * 0.0F + middle[1] * 0.0F + middle[2] * 0.0F);
        if (count - i < lanes) radius = select(mask_of((1U << (count - i)) - 1), radius, Real(nan));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            least[axis] = min(middle[axis] - radius, least[axis]);
            most[axis] = max(middle[axis] + radius, most[axis]);
        }
    }
    float each[lanes];
    for (std::size_t axis = 0; axis < 3; ++axis) {
        store(least[axis], each);
        box[axis] = *std::min_element(each, each + lanes);
        store(most[axis], each);
        box[3 + axis] = *std::max_element(each, each + lanes);
    }
}

/// An op has only the kernels that differ.
template <Op op, bool streaming, std::size_t... usage>
constexpr Kernels::Table::value_type kernels_of(std::index_sequence<usage...>) {
    static_assert(usages(op).back() == Usage{});
    constexpr bool streams = streaming && writes_records(op);
    return {&kernel<op, usages(op)[usage], streams>...};
}

template <std::size_t... op>
constexpr Kernels make_kernels(std::string_view name, std::index_sequence<op...>) {
    constexpr auto each_usage = std::make_index_sequence<Usages().size()>();
    return {name,
            {kernels_of<static_cast<Op>(op), false>(each_usage)...},
            {kernels_of<static_cast<Op>(op), true>(each_usage)...},
            &finish_streaming,
            &find_spent,
            &interleave,
            &enclose};
}
