#pragma once

#include <motes/material.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): C names it.
struct motes_shader {
    motes::Shader own;
};
