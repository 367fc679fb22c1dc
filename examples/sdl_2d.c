// Plain C, drawn with SDL's own 2D renderer. It uses no OpenGL. A click makes a pop of stars.
//
//     example-sdl_2d              a window
//     example-sdl_2d OUT.bmp      one picture, with no display
#include <motes/motes.h>

#include <SDL.h>

#include <stdio.h>
#include <stdlib.h>

enum { most_textures = 32 };
static const int width = 960;
static const int height = 540;
static const float pixels_a_unit = 90;

typedef struct Canvas {
    SDL_Renderer* renderer;
    motes_quads* quads;
    size_t texture_count;
    uint64_t texture_ids[most_textures];
    SDL_Texture* textures[most_textures];
} Canvas;

static void quit(const char* reason) {
    fprintf(stderr, "%s\n", reason);
    exit(1);
}

static void check(motes_status status) {
    if (status != MOTES_OK) quit(motes_status_text(status));
}

static motes_effect* load(const char* name) {
    motes_effect* effect;
    motes_error error;
    if (motes_effect_load_preset(name, &effect, &error) != MOTES_OK) quit(error.text);
    return effect;
}

// A game would open its own image file where the texture is not built in.
static SDL_Texture* make_texture(SDL_Renderer* renderer, const char* source) {
    motes_buffer* pixels;
    uint32_t columns, rows;
    check(motes_buffer_create(&pixels));
    check(motes_generate_texture(source, &columns, &rows, pixels));
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, (int)columns, (int)rows);
    if (texture == NULL) quit(SDL_GetError());
    SDL_UpdateTexture(texture, NULL, motes_buffer_data(pixels), (int)columns * 4);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    motes_buffer_destroy(pixels);
    return texture;
}

static SDL_Texture* texture_of(Canvas* canvas, const motes_batch* batch) {
    for (size_t i = 0; i < canvas->texture_count; ++i) {
        if (canvas->texture_ids[i] == batch->texture_id) return canvas->textures[i];
    }
    if (canvas->texture_count == most_textures) quit("too many textures");
    canvas->texture_ids[canvas->texture_count] = batch->texture_id;
    return canvas->textures[canvas->texture_count++] =
               make_texture(canvas->renderer, batch->texture);
}

static Uint8 to_byte(float share) {
    return (Uint8)(SDL_clamp(share, 0.0F, 1.0F) * 255 + 0.5F);
}

// motes premultiplies its colours, and SDL's own blend modes take straight alpha. They have no
// colour beyond 1 either, so one that glows is partly dimmed and partly clipped.
static SDL_Vertex to_sdl(const motes_quad_vertex* vertex, bool added) {
    const float* color = vertex->color;
    const float alpha = added ? 1 : SDL_max(color[3], 1e-6F);
    const float brightest = SDL_max(SDL_max(color[0], color[1]), SDL_max(color[2], alpha));
    const float full = alpha + (brightest - alpha) / 4;
    const SDL_FPoint at = {(float)width / 2 + vertex->position.x * pixels_a_unit,
                           (float)height / 2 - vertex->position.y * pixels_a_unit};
    const SDL_Color tint = {to_byte(color[0] / full), to_byte(color[1] / full),
                            to_byte(color[2] / full), to_byte(alpha)};
    return (SDL_Vertex){
        at, tint, {SDL_clamp(vertex->u, 0.0F, 1.0F), SDL_clamp(vertex->v, 0.0F, 1.0F)}};
}

// SDL joins these calls into batches again.
static void draw_triangles(Canvas* canvas, const motes_batch* batch, const motes_triangles* mesh) {
    SDL_Texture* texture = texture_of(canvas, batch);
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        const motes_quad_vertex* a = &mesh->vertices[mesh->indices[i]];
        const motes_quad_vertex* b = &mesh->vertices[mesh->indices[i + 1]];
        const motes_quad_vertex* c = &mesh->vertices[mesh->indices[i + 2]];
        // Light may share a batch with alpha blending, and then has an alpha of 0.
        const bool added = batch->destination_factor == MOTES_BLEND_ONE ||
                           a->color[3] + b->color[3] + c->color[3] == 0;
        const SDL_Vertex corners[] = {to_sdl(a, added), to_sdl(b, added), to_sdl(c, added)};
        SDL_SetTextureBlendMode(texture, added ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        if (SDL_RenderGeometry(canvas->renderer, texture, corners, 3, NULL, 0) != 0)
            quit(SDL_GetError());
    }
}

static void draw(Canvas* canvas, motes_world* world) {
    SDL_SetRenderDrawColor(canvas->renderer, 14, 16, 30, 255);
    SDL_RenderClear(canvas->renderer);

    const motes_orthographic_view view = {.struct_size = sizeof view,
                                          .height = (float)height / pixels_a_unit};
    motes_camera camera;
    check(motes_orthographic_camera(&view, width, height, &camera));

    const motes_draw_list* list;
    check(motes_world_draw_list(world, &camera, NULL, &list));
    check(motes_quads_build(canvas->quads, list));
    for (size_t i = 0; i < motes_draw_list_count(list); ++i) {
        motes_batch batch = {.struct_size = sizeof batch};
        motes_triangles mesh = {.struct_size = sizeof mesh};
        check(motes_draw_list_batch(list, i, &batch));
        check(motes_quads_batch(canvas->quads, i, &mesh));
        draw_triangles(canvas, &batch, &mesh);
    }
    SDL_RenderPresent(canvas->renderer);
}

static void play_at(motes_world* world, const motes_effect* effect, float x, float y) {
    const motes_play_options options = {.struct_size = sizeof options, .position = {x, y, 0}};
    check(motes_world_play(world, effect, &options, NULL, NULL));
}

static void show_in_window(Canvas* canvas, motes_world* world, const motes_effect* pop) {
    for (Uint64 before = SDL_GetTicks64();; SDL_Delay(1)) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            if (event.type != SDL_MOUSEBUTTONDOWN) continue;
            play_at(world, pop, ((float)event.button.x - (float)width / 2) / pixels_a_unit,
                    ((float)height / 2 - (float)event.button.y) / pixels_a_unit);
        }
        const Uint64 now = SDL_GetTicks64();
        check(motes_world_advance(world, (double)(now - before) / 1000, NULL));
        before = now;
        draw(canvas, world);
    }
}

static void show_once(Canvas* canvas, motes_world* world, const motes_effect* pop) {
    for (int step = 0; step < 180; ++step) {
        if (step == 168) play_at(world, pop, 3.3F, 0);
        check(motes_world_step(world));
    }
    draw(canvas, world);
}

int main(int argc, char** argv) {
    motes_world* world;
    check(motes_world_create(NULL, &world, NULL));
    motes_effect* bubbles = load("bubbles");
    motes_effect* fire = load("fire");
    motes_effect* pop = load("pickup");
    play_at(world, bubbles, -3.3F, -2);
    play_at(world, fire, 0, -1.5F);

    Canvas canvas = {0};
    SDL_Surface* picture = NULL;
    if (argc > 1) {
        picture = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
        canvas.renderer = SDL_CreateSoftwareRenderer(picture);
    } else if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_Window* window = SDL_CreateWindow("Click", SDL_WINDOWPOS_CENTERED,
                                              SDL_WINDOWPOS_CENTERED, width, height, 0);
        canvas.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (canvas.renderer == NULL) quit(SDL_GetError());
    check(motes_quads_create(NULL, &canvas.quads));

    (picture != NULL ? show_once : show_in_window)(&canvas, world, pop);
    if (picture != NULL && SDL_SaveBMP(picture, argv[1]) != 0) quit(SDL_GetError());

    motes_quads_destroy(canvas.quads);
    motes_world_destroy(world);
    motes_effect_destroy(pop);
    motes_effect_destroy(fire);
    motes_effect_destroy(bubbles);
    SDL_DestroyRenderer(canvas.renderer);
    SDL_FreeSurface(picture);
    SDL_Quit();
    return 0;
}
