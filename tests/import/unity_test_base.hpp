#pragma once

#include "import/import_test_base.hpp"
#include "support/effects.hpp"

// Prefabs for the tests of Unity's importer. They hold only the settings that a test is about, as
// YAML's maps in braces. Unity's z is the opposite of ours.
namespace motes::test::unity {

// Another test of this folder has one of the same name.
using test::share_of;

inline const std::string heading = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

inline std::string object(int type, std::int64_t id, const std::string& settings) {
    return "--- !u!" + std::to_string(type) + " &" + std::to_string(id) + "\nObject: {" + settings +
           "}\n";
}

inline std::string local(std::int64_t id) {
    return "{fileID: " + std::to_string(id) + "}";
}

inline std::string guid(char digit) {
    return {std::string(32, digit)};
}

inline std::string asset(char digit, std::int64_t id) {
    return "{fileID: " + std::to_string(id) + ", guid: " + guid(digit) + ", type: 2}";
}

inline std::string builtin(int id) {
    return "{fileID: " + std::to_string(id) + ", guid: 0000000000000000f000000000000000, type: 0}";
}

inline std::string between(double low, double high) {
    return "{minMaxState: 3, minScalar: " + std::to_string(low) +
           ", scalar: " + std::to_string(high) + "}";
}

/// A curve that runs straight from 0 to this.
inline std::string rising_to(double last) {
    return "{minMaxState: 1, scalar: " + std::to_string(last) +
           ", maxCurve: {m_Curve: [{time: 0, value: 0, outSlope: 1}, {time: 1, value: 1, inSlope: "
           "1}]}}";
}

/// From opaque red to clear blue.
inline const std::string red_to_blue = "{minMaxState: 1, maxGradient: {key0: {r: 1, g: 0, b: 0, a: "
                                       "1}, key1: {r: 0, g: 0, b: 1, a: 0}, "
                                       "ctime1: 65535, atime1: 65535}}";

inline std::string burst(int count) {
    return "m_Bursts: [{time: 0, countCurve: " + std::to_string(count) + "}]";
}

/// A game object whose ids are `id` and, for its transform, system and renderer, the next three.
/// Unless its settings say otherwise, it has one particle that rests at the origin for 2 seconds.
struct System {
    std::string initial{};
    std::string modules{}; ///< And the system's own settings.
    std::string emission = burst(1);
    std::string renderer{};
    std::string transform{};
    std::int64_t id = 10;
    std::string game_object = "m_Name: Sparks";

    [[nodiscard]] std::string text() const {
        // The first of two equal keys counts.
        const auto before = [](const std::string& given) {
            return given.empty() ? given : given + ", ";
        };
        const std::string owner = "m_GameObject: " + local(id);
        return object(1, id, game_object) + object(4, id + 1, before(transform) + owner) +
               object(198, id + 2,
                      before(modules) + owner + ", looping: 0, scalingMode: 1, InitialModule: {" +
                          before(initial) +
                          "startLifetime: 2, startSpeed: 0, maxNumParticles: 100000}, "
                          "EmissionModule: {enabled: 1, " +
                          emission + "}") +
               object(199, id + 3,
                      before(renderer) + owner + ", serializedVersion: 6, m_Materials: [" +
                          builtin(10301) + "]");
    }
};

inline std::string on(const std::string& module, const std::string& settings) {
    return module + "Module: {enabled: 1, " + settings + "}";
}

/// A quarter turn about y, which takes Unity's +z to its +x.
inline const std::string facing_x = "m_LocalRotation: {x: 0, y: 0.70710678, z: 0, w: 0.70710678}";

class UnityTest : public ImportTest {
protected:
    UnityTest() { file_name = "effect.prefab"; }

    CompiledEffect effect(const std::string& objects) {
        return import_bytes(heading + objects).effect;
    }
    CompiledEffect effect(const System& system) { return effect(system.text()); }
    Emitter emitter(const System& system) { return effect(system).source().emitters.at(0); }
    std::vector<Particle> after(const System& system, double seconds) {
        return particles_at(effect(system), seconds);
    }
    Particle one_after(const System& system, double seconds) {
        return after(system, seconds).at(0);
    }

    /// All of them, one on each line.
    std::string warnings(const std::string& objects) {
        std::string all;
        for (const std::string& each : warnings_in(heading + objects)) all += each + '\n';
        return all;
    }

    void add_asset(char digit, const std::string& name, std::string_view bytes,
                   const std::string& importer = "") {
        write(name, bytes);
        write(name + ".meta",
              "fileFormatVersion: 2\nguid: " + guid(digit) + "\nAnImporter: {" + importer + "}\n");
    }
};

} // namespace motes::test::unity
