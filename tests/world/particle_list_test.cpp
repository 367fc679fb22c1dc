#include "core/world/compaction.hpp"
#include "support/dice.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace motes::test {
namespace {

/// An emitter's list, and a plain vector of the numbers that its rows should have.
class MirroredList {
public:
    MirroredList(std::size_t columns, bool keeps_order, detail::BlockPool& pool) : pool_(&pool) {
        program_.keeps_order = keeps_order;
        emitter_.program = &program_;
        list() = detail::ParticleList(columns);
    }

    detail::ParticleList& list() { return emitter_.list; }

    void append(std::size_t count, std::size_t spare) {
        ASSERT_TRUE(list().reserve(count + spare, *pool_));
        const detail::ParticleRows rows = list().append(count);
        for (std::size_t i = 0; i < count; ++i) {
            expected_.push_back(next_++);
            for (std::size_t column = 0; column < list().columns(); ++column)
                rows[i][column] = value_of(expected_.back(), column);
        }
        list().release_spare(*pool_);
    }

    /// Removes the oldest, and of the others a share.
    void remove(std::size_t oldest, float share, Dice& dice) {
        detail::FreeBlocks freed;
        Counts counts;
        detail::Compaction compaction(freed, counts);
        for (std::size_t row = expected_.size(); row-- > 0;) {
            if (row >= oldest && !dice.chance(share)) continue;
            compaction.remove(emitter_, row);
            if (!program_.keeps_order) std::swap(expected_[row], expected_.back());
            expected_.erase(program_.keeps_order
                                ? expected_.begin() + static_cast<std::ptrdiff_t>(row)
                                : expected_.end() - 1);
        }
        compaction.finish();
        pool_->take_back(freed);
    }

    void move_to_new_blocks() {
        detail::ParticleList copy(list().columns());
        ASSERT_TRUE(copy.reserve(list().size(), *pool_));
        detail::copy_rows(list().rows(), copy.append(list().size()), list().columns());
        list().clear(*pool_);
        list() = copy;
    }

    void expect_equal() {
        const std::size_t count = expected_.size();
        ASSERT_EQ(list().size(), count);
        std::vector<float> dense(count * list().columns());
        detail::read_columns(list().rows(), 0, list().columns(), {dense.data(), count});
        for (std::size_t i = 0; i < dense.size(); ++i) {
            if (dense[i] != value_of(expected_[i % count], i / count))
                FAIL() << "row " << i % count << ", column " << i / count;
        }
    }

private:
    static float value_of(int number, std::size_t column) {
        return static_cast<float>(number) * 8 + static_cast<float>(column);
    }

    detail::BlockPool* pool_;
    detail::EmitterProgram program_;
    detail::EmitterState emitter_;
    std::vector<int> expected_;
    int next_ = 0;
};

// The lists share a pool, in which a table of blocks can be as large as a block.
TEST(ParticleList, MatchesAPlainVectorAndGivesBackEveryBlock) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        detail::BlockPool pool;
        std::array<MirroredList, 4> lists{
            {{1, true, pool}, {2, false, pool}, {2, true, pool}, {7, true, pool}}};
        for (int turn = 0; turn < 600 && !HasFailure(); ++turn) {
            MirroredList& it = lists[dice.below(lists.size())];
            const std::size_t count = dice.below(dice.one_of<std::size_t>({3, 18, 70, 400}));
            if (dice.chance(0.5F)) {
                it.append(count, dice.one_of<std::size_t>({0, 0, 40}));
            } else if (dice.chance(0.95F)) {
                it.remove(count, dice.one_of({0.0F, 0.0F, 0.01F, 0.3F}), dice);
            } else {
                it.move_to_new_blocks();
            }
            it.expect_equal();
        }
        for (MirroredList& it : lists) {
            it.expect_equal();
            it.list().clear(pool);
        }
        EXPECT_EQ(pool.used_bytes(), 0U);
    }
}

TEST(ParticleList, ThatLosesItsOldestAsItGainsTakesNoMoreMemory) {
    Dice dice(1);
    detail::BlockPool pool;
    MirroredList queue(3, true, pool);
    queue.append(300, 0);
    std::size_t settled = 0;
    for (int turn = 0; turn < 1000; ++turn) {
        queue.append(37, 0);
        queue.remove(37, 0, dice);
        if (turn == 50) settled = pool.bytes();
    }
    queue.expect_equal();
    EXPECT_EQ(pool.bytes(), settled);
}

} // namespace
} // namespace motes::test
