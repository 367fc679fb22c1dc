// The loop round an op's body. It has no guard: each target's namespace includes it.

/// What a kernel knows of an input when it is compiled.
enum class Access : std::uint8_t {
    held,    ///< It is one number, which stays in a register.
    leading, ///< It is the column with its own index.
    array,
    either,
};

constexpr Access access_of(Usage usage, std::size_t input) {
    if ((usage.steady >> input & 1U) != 0) return Access::held;
    return (usage.varying >> input & 1U) != 0 ? Access::array : Access::either;
}

// An operand gives its rows in each block. All but a `DenseOperand` may be asked in any order.

struct HeldOperand {
    Real value;

    [[nodiscard]] MOTES_INLINE Real at(std::size_t /*row*/) const { return value; }
    [[nodiscard]] MOTES_INLINE HeldOperand in(std::size_t /*block*/) const { return *this; }
};

struct BlockOperand {
    float* rows;

    [[nodiscard]] MOTES_INLINE Real at(std::size_t row) const { return load(rows + row); }
};

/// By the address of each block.
struct ScatteredOperand {
    Memory::Varying array;

    [[nodiscard]] MOTES_INLINE BlockOperand in(std::size_t block) const { return {array[block]}; }
};

/// An array that is in one piece. A loop needs half as many registers for it, and loads no address.
struct ArrayOperand {
    float* rows;

    [[nodiscard]] MOTES_INLINE BlockOperand in(std::size_t block) const {
        return {rows + block * block_rows};
    }
};

/// Such an array, or one block that stands for all.
struct DenseOperand {
    float* next;
    std::size_t stride;

    MOTES_INLINE BlockOperand in(std::size_t /*block*/) {
        return {std::exchange(next, next + stride)};
    }
};

// A copy for each input of each kernel would be much of a WebAssembly module.
#if HWY_ARCH_WASM
#define MOTES_SETUP [[gnu::noinline]] inline
#else
#define MOTES_SETUP MOTES_INLINE
#endif

/// Where an input may be either, one number is broadcast to a block that is read again and again,
/// so that the loop has no branch.
MOTES_SETUP Memory::Varying open_either(Operand operand, const Memory& memory, std::size_t index) {
    if (varies(operand.bank)) return memory.array(operand);
    const Memory::Varying array = memory.repeated(index);
    for (std::size_t row = 0; row < block_rows; row += lanes)
        store(Real(memory.scalars[operand]), array[0] + row);
    return array;
}

template <Access access, bool dense>
MOTES_INLINE auto open_operand(Operand operand, const Memory& memory, std::size_t index) {
    if constexpr (access == Access::held) {
        return HeldOperand{memory.scalars[operand]};
    } else if constexpr (access == Access::leading) {
        return ScatteredOperand{memory.column(index)};
    } else if constexpr (access == Access::array && dense) {
        return ArrayOperand{memory.array(operand)[0]};
    } else {
        [[maybe_unused]] const bool repeats = access == Access::either && !varies(operand.bank);
        const Memory::Varying array =
            access == Access::either ? open_either(operand, memory, index) : memory.array(operand);
        if constexpr (dense) {
            return DenseOperand{array[0], repeats ? 0 : block_rows};
        } else {
            return ScatteredOperand{array};
        }
    }
}

template <std::size_t index>
MOTES_INLINE Real output(Real only) {
    return only;
}

template <std::size_t index, std::size_t count>
MOTES_INLINE Real output(const Outputs<count>& outputs) {
    return outputs.at[index];
}

/// Prefetches the lines of the records that come some vectors later.
MOTES_INLINE void prefetch_records(const float* records) {
    for (std::size_t word = 0; word < lanes * record_words; word += block_rows)
        prefetch(records, 64 * record_words + word);
}

template <Op op, bool streaming, std::size_t... out, class... Inputs>
MOTES_INLINE void run_block(std::index_sequence<out...>,
                            const std::array<float*, sizeof...(out)>& targets, Inputs... inputs) {
    for (std::size_t row = 0; row < block_rows; row += lanes) {
        const auto result = body(Tag<op>{}, inputs.at(row)...);
        if constexpr (writes_records(op)) {
            if (!streaming) prefetch_records(targets[0] + row * record_words);
            store_records<streaming>(result.at, targets[0] + row * record_words);
        } else {
            (store(output<out>(result), targets[out] + row), ...);
        }
    }
}

template <Op op, bool streaming, std::size_t leading, std::size_t... out, class... Outputs,
          class... Inputs>
MOTES_INLINE void run_blocks(std::size_t blocks, const Upcoming& upcoming,
                             std::index_sequence<out...> all, const std::tuple<Outputs...> outputs,
                             Inputs... inputs) {
    std::array<std::size_t, signature(op).prefetches> offsets{};
    for (std::size_t i = 0; i < std::min(offsets.size(), upcoming.columns.size()); ++i)
        offsets[i] = upcoming.columns[i] * block_rows;
    float* const* const later = upcoming.blocks;
    for (std::size_t turn = 0; turn < blocks; ++turn) {
        const std::size_t block =
            leading != 0 && signature(op).is_in_place ? blocks - 1 - turn : turn;
        for (std::size_t i = 0; i < offsets.size() && later != nullptr; ++i)
            prefetch(later[block], i < leading ? i * block_rows : offsets[i]);
        run_block<op, streaming>(all, {std::get<out>(outputs).in(block).rows...},
                                 inputs.in(block)...);
    }
}

template <Op op, Usage usage, bool streaming, Addressing addressing, std::size_t... in,
          std::size_t... out>
MOTES_INLINE void open_and_run(const Operand* operands, const Memory& memory, std::size_t blocks,
                               const Upcoming& upcoming, std::index_sequence<in...>,
                               std::index_sequence<out...> all) {
    constexpr bool leads = addressing == Addressing::leading;
    constexpr std::size_t leading = leads ? signature(op).leading : 0;
    constexpr std::size_t in_place = leads ? signature(op).in_place() : 0;
    constexpr bool has_arrays_out = addressing != Addressing::scattered && !writes_records(op);
    run_blocks<op, streaming, leading>(
        blocks, upcoming, all,
        std::tuple{open_operand<(out < in_place ? Access::leading : Access::array), has_arrays_out>(
            operands[sizeof...(in) + out], memory, out)...},
        open_operand < (in < leading ? Access::leading : access_of(usage, in)),
        addressing == Addressing::dense > (operands[in], memory, in)...);
}

template <Op op, Usage usage, bool streaming, Addressing addressing>
void kernel(const Operand* operands, const Memory& memory, std::size_t blocks,
            const Upcoming& upcoming) {
    open_and_run<op, usage, streaming, addressing>(
        operands, memory, blocks, upcoming, std::make_index_sequence<signature(op).inputs>(),
        std::make_index_sequence<signature(op).outputs>());
}

inline void broadcast(const float* values, std::span<const Broadcast> places, float* rows) {
    for (const auto [row, instance] : places) {
        const Real value = values[instance];
        for (std::size_t i = 0; i < block_rows; i += lanes) store(value, rows + row + i);
    }
}

inline void gather(std::span<const BlockPart> parts, std::span<const std::uint32_t> columns,
                   float* arrays) {
    for (const auto [first, row, count] : parts) {
        for (std::size_t i = 0; i < count; i += lanes) {
            for (const std::size_t column : columns)
                store(load(first + column * block_rows + i),
                      arrays + column * chunk_stride + row + i);
        }
    }
}

template <bool reads>
void copy_blocks(std::span<float* const> blocks, std::size_t first, std::size_t columns,
                 float* arrays, std::size_t stride) {
    constexpr std::size_t lead = 8;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        float* stored = blocks[block] + first * block_rows;
        const float* later = blocks[std::min(block + lead, blocks.size() - 1)] + first * block_rows;
        float* dense = arrays + block * block_rows;
        for (std::size_t at = 0; at < columns * block_rows; at += block_rows, dense += stride) {
            prefetch(later, at);
            for (std::size_t i = 0; i < block_rows; i += lanes)
                reads ? store(load(stored + at + i), dense + i)
                      : store(load(dense + i), stored + at + i);
        }
    }
}

// Few of a group are spent, so two are listed whether they are there or not, without a branch.
inline std::size_t find_spent(const float* values, const std::uint16_t* live, std::size_t count,
                              std::uint16_t* indices) {
    constexpr std::size_t group = 64;
    constexpr std::uint64_t last = std::uint64_t{1} << (group - 1);
    std::size_t found = 0;
    for (std::size_t first = 0; first < count; first += group) {
        std::uint64_t living = 0;
        for (std::size_t i = 0; i < group; i += lanes) {
            living |= std::uint64_t{bits_of(load(values + first + i) > 0.0F)} << i;
        }
        std::uint64_t spent = 0;
        std::memcpy(&spent, live + first / block_rows, sizeof spent);
        spent &= ~living;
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

inline void interleave(const std::array<const float*, sprite_words>& given, std::size_t blocks,
                       float* const* targets) {
    const std::array arrays = given;
    for (std::size_t i = 0; i < blocks * block_rows; i += lanes) {
        float* records = targets[i / block_rows] + i % block_rows * sprite_words;
        for (std::size_t word = 0; word < sprite_words; word += record_words) {
            prefetch_records(records + word * lanes);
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

// Each row of the table is copied whole, and a second pass sorts its parts into their arrays.
inline void look_up(const Operand* operands, const Memory& memory, std::size_t blocks) {
    constexpr std::size_t width = signature(Op::look_up).outputs;
    const float* const tables = &memory.scalars[{Bank::table, 0}];
    const Memory::Varying indices = open_either(operands[0], memory, 0);
    const std::array arrays{memory.array(operands[1]), memory.array(operands[2]),
                            memory.array(operands[3]), memory.array(operands[4])};
    const auto outputs_in = [&](std::size_t block) {
        return std::array{arrays[0][block], arrays[1][block], arrays[2][block], arrays[3][block]};
    };
    for (std::size_t block = 0; block < blocks; ++block) {
        std::array<std::int32_t, block_rows> rows; // NOLINT(*-member-init)
        for (std::size_t i = 0; i < block_rows; ++i)
            rows[i] = static_cast<std::int32_t>(indices[block][i]);
        const std::array outputs = outputs_in(block);
        for (std::size_t i = 0; i < block_rows; ++i)
            std::memcpy(outputs[i % width] + (i - i % width),
                        tables + width * static_cast<std::size_t>(rows[i]), width * sizeof(float));
    }
    for (std::size_t block = 0; block < blocks; ++block) transpose_quads(outputs_in(block));
}

/// `scattered` stands in where another would not pay for its code.
constexpr Addressing addressing_for(Op op, std::size_t form) {
    const auto wanted = static_cast<Addressing>(form % addressing_count);
    // On the web code is fetched, so a long op has one kernel for operands of any kind.
    const bool is_general = usages(op)[form / addressing_count] == Usage{};
    if (HWY_ARCH_WASM != 0 && is_general && signature(op).inputs > 4) return Addressing::scattered;
    const bool pays = wanted == Addressing::leading
                          ? signature(op).leading != 0
                          : !signature(op).is_in_place && !writes_records(op);
    return pays ? wanted : Addressing::scattered;
}

/// An op has only the kernels that differ.
template <Op op, bool streaming, std::size_t... form>
constexpr Kernels::Table::value_type kernels_of(std::index_sequence<form...>) {
    static_assert(usages(op).back() == Usage{});
    constexpr bool streams = streaming && writes_records(op);
    return {&kernel<op, usages(op)[form / addressing_count], streams, addressing_for(op, form)>...};
}

template <bool streaming, std::size_t... op>
constexpr Kernels::Table table_of(std::index_sequence<op...>) {
    return {kernels_of<Op{op}, streaming>(std::make_index_sequence<form_count>())...};
}

constexpr std::make_index_sequence<op_count> all_ops;
constexpr Kernels table{.target = target,
                        .cached = table_of<false>(all_ops),
                        .streaming = table_of<true>(all_ops),
                        .finish_streaming = &finish_streaming,
                        .broadcast = &broadcast,
                        .gather = &gather,
                        .read_blocks = &copy_blocks<true>,
                        .write_blocks = &copy_blocks<false>,
                        .find_spent = &find_spent,
                        .interleave = &interleave,
                        .enclose = &enclose,
                        .look_up = &look_up};
