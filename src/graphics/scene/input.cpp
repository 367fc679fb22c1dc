#include <motes/scene/input.hpp>

namespace motes::scene {

float Input::axis(Key negative, Key positive) const {
    return (held(positive) ? 1.0F : 0.0F) - (held(negative) ? 1.0F : 0.0F);
}

void Input::set(Key key, bool down) {
    if (down && !down_[bit(key)]) pressed_.set(bit(key));
    down_.set(bit(key), down);
}

void Input::press_pointer(Vec2 at) {
    pointer_ = at;
    taps_.push_back(at);
    set(Key::pointer, true);
}

void Input::end_step() {
    held_before_ = down_ | pressed_;
    pressed_.reset();
    taps_.clear();
}

} // namespace motes::scene
