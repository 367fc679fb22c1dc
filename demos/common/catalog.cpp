#include "common/catalog.hpp"

#include "racer/racer.hpp"
#include "ranger/ranger.hpp"
#include "starfighter/scenes.hpp"
#include "swarm/swarm.hpp"
#include "swatter/swatter.hpp"

#include <algorithm>
#include <array>

namespace demos {
namespace {

template <class FirstScene>
std::unique_ptr<Game> start(const Setup& setup) {
    return std::make_unique<FirstScene>(setup);
}

constexpr std::array five_demos{
    Demo{"swatter", "Swat flies in the snow (2D)", 0, start<swatter::Swatter>},
    Demo{"racer", "Three laps against the clock (2D)", 0, start<racer::Racer>},
    Demo{"swarm", "Herd discs that push each other (2D)", 1'000'000, start<swarm::Swarm>},
    Demo{"starfighter", "Shoot ships that close in from all round (3D)", 0,
         start<starfighter::Ready>},
    Demo{"ranger", "Hunt monsters in the hills (3D)", 100'000, start<ranger::Ranger>}};

} // namespace

std::span<const Demo> catalog() {
    return five_demos;
}

const Demo* find_demo(std::string_view name) {
    const auto* found = std::ranges::find(five_demos, name, &Demo::name);
    return found != five_demos.end() ? found : nullptr;
}

} // namespace demos
