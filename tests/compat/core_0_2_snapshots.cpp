// Opens snapshots of version 2, with their effect and with an edit of it. Its argument is the
// folder of samples.
#include "hail.hpp"

using namespace motes;

int main(int, char** argv) {
    const auto folder = std::filesystem::path(argv[1]) / "snapshots";
    for (const char* file : {"hail.json", "edited/hail.json"}) {
        check_hail(*load_effect(folder / file), *read_file(folder / "world_2.bin"),
                   *read_file(folder / "instance_2.bin"));
    }
}
