// The loop round an op's body. It has no guard: each target's namespace includes it.

/// An input. One that is the same for all particles is spread over a vector that every index
/// masks down to, so that the loop has no branch.
struct Source {
    const float* data;
    std::size_t mask;
    Real held;
};

template <bool hold>
MOTES_INLINE Source open(Operand operand, const Memory& memory, float* spread) {
    const float* data = memory.at(operand);
    if constexpr (hold) return {data, 0, *data};
    if (varies(operand.bank)) return {data, ~std::size_t{0}, 0.0F};
    store(*data, spread);
    return {spread, 0, 0.0F};
}

template <bool hold>
MOTES_INLINE Real fetch(const Source& source, std::size_t i) {
    if constexpr (hold) return source.held;
    return load(source.data + (i & source.mask));
}

template <std::size_t index>
MOTES_INLINE Real output(Real only) {
    return only;
}

template <std::size_t index, std::size_t count>
MOTES_INLINE Real output(const Outputs<count>& outputs) {
    return outputs.at[index];
}

template <Op op, std::uint32_t held, std::size_t... in, std::size_t... out>
MOTES_INLINE void loop(const Operand* operands, const Memory& memory, std::size_t count,
                       std::index_sequence<in...>, std::index_sequence<out...>) {
    alignas(sizeof(Real)) float spread[sizeof...(in)][lanes];
    const Source sources[] = {open < (held >> in & 1U) !=
                              0 > (operands[in], memory, spread[in])...};
    float* const targets[] = {memory.at(operands[sizeof...(in) + out])...};
    for (std::size_t i = 0; i < count; i += lanes) {
        const auto result = body(Tag<op>{}, fetch < (held >> in & 1U) != 0 > (sources[in], i)...);
        if constexpr (op == Op::sprite) {
            store_records(result.at, targets[0] + i * record_words);
        } else {
            (store(output<out>(result), targets[out] + i), ...);
        }
    }
}

template <Op op, std::uint32_t held>
void kernel(const Operand* operands, const Memory& memory, std::size_t count) {
    loop<op, held>(operands, memory, count, std::make_index_sequence<signature(op).inputs>(),
                   std::make_index_sequence<signature(op).outputs>());
}

inline std::size_t find_spent(const float* values, std::size_t count, std::uint16_t* indices) {
    constexpr std::size_t group = 64;
    std::size_t found = 0;
    for (std::size_t first = 0; first < count; first += group) {
        const std::size_t size = count - first < group ? count - first : group;
        std::uint64_t spent = 0;
        for (std::size_t i = 0; i < size; i += lanes) {
            spent |= std::uint64_t{spent_lanes(load(values + first + i))} << i;
        }
        for (spent &= ~std::uint64_t{0} >> (group - size); spent != 0; spent &= spent - 1) {
            indices[found++] = static_cast<std::uint16_t>(first + std::countr_zero(spent));
        }
    }
    return found;
}

template <std::size_t... op>
constexpr Kernels make_kernels(std::string_view name, std::index_sequence<op...>) {
    return {name,
            {&kernel<static_cast<Op>(op), 0>...},
            {&kernel<static_cast<Op>(op), signature(static_cast<Op>(op)).steady>...},
            &find_spent};
}
