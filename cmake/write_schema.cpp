// Part of the build: writes the effect file's JSON Schema to the path that it is given.
#include <motes/effect_file.hpp>
#include <motes/file.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const motes::Status written = motes::write_file(argv[1], motes::effect_schema());
    if (!written) std::fprintf(stderr, "%s\n", written.error().text().c_str());
    return written ? 0 : 1;
}
