// Uses motes::mesh from C. Its argument is the folder of samples.
#include "check.h"

#include <motes/mesh_file.h>

int main(int argc, char** argv) {
    CHECK(argc == 2);
    motes_buffer *vertices, *indices;
    CHECK(motes_buffer_create(&vertices) == MOTES_OK && motes_buffer_create(&indices) == MOTES_OK);
    char path[4096];
    snprintf(path, sizeof path, "%s/meshes/triangle.obj", argv[1]);
    CHECK(motes_load_mesh(path, NULL, true, vertices, indices, NULL, NULL) == MOTES_OK);
    CHECK(motes_buffer_size(indices) == 3 * sizeof(uint32_t));
    CHECK(motes_buffer_size(vertices) == 3 * sizeof(motes_mesh_vertex));
    const motes_mesh_vertex* corners = motes_buffer_data(vertices);
    for (int i = 0; i < 3; ++i)
        CHECK(corners[i].position.x <= 0.5F && corners[i].position.y <= 0.5F);
    CHECK(motes_load_mesh("none.obj", NULL, false, vertices, indices, NULL, NULL) ==
          MOTES_BAD_FILE);
    motes_buffer_destroy(vertices);
    motes_buffer_destroy(indices);
    return 0;
}
