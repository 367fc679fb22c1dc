using System.Text;

namespace Motes.Tests;

internal static class EffectTests
{
    public static void AnErrorHasItsFileLineAndColumn()
    {
        MotesException error = Throws<MotesException>(
            () => ParticleEffect.Parse("{\"motes\": 1,\n  \"emiters\": []}", "été.json"));
        Equal((error.Status, error.Line, error.Column), (MotesStatus.BadEffect, 2, 3));
        That(error.Message.StartsWith("été.json:2:3: unknown field 'emiters'", StringComparison.Ordinal));
        That(Throws<MotesException>(() => ParticleEffect.LoadPreset("fier")).Message.Contains("'fire'"));
        Throws<ArgumentException>(() => ParticleEffect.Load("a\0b"));
    }

    public static void TellsWhatItDeclaresAndWhatItDraws()
    {
        using ParticleEffect effect = OneParticle("\"draw\": {\"texture\": \"builtin:star\"}");
        Equal((effect.Emitters.Single(), effect.FindEmitter("één"), effect.FindEmitter("twee")), ("één", 0, null));
        Equal(effect.Parameters.Single(each => each.Name == "glow").Value, new(1, 0, 0, 1));
        Equal((effect.BatchCount, effect.GetBatch(0).Texture), (1, "builtin:star"));
        That(ImageData.Generate(effect.GetBatch(0).Texture)!.Width > 0);
        Equal(ImageData.Generate("star.png"), null);
        Equal(TriangleMesh.Generate("builtin:cube")!.Indices.Length, 36);
        That(new ImageData(1, 1, [255, 128, 0, 51]).Premultiplied().Pixels is [51, 26, 0, 51]);
    }

    public static void ComesFromTheGamesArchiveWithItsImages()
    {
        var loaders = new AssetLoaders
        {
            ReadFile = path => path != "pack/a.json" ? null : Encoding.UTF8.GetBytes(
                """{"motes": 1, "emitters": [{"emit": {"rate": 60}, "shape": {"type": "image", "file": "dot.png"}}]}"""),
            LoadImage = source => source == "pack/dot.png" ? new(1, 1, [255, 255, 255, 255]) : null,
        };
        using var effect = ParticleEffect.Load("pack/a.json", loaders);
        Equal(effect.Name, "a");
        Equal(Throws<MotesException>(() => ParticleEffect.Load("pack/b.json", loaders)).Status, MotesStatus.BadEffect);
        loaders.LoadImage = source => throw new FileNotFoundException(source);
        Equal(Throws<FileNotFoundException>(() => ParticleEffect.Load("pack/a.json", loaders)).Message, "pack/dot.png");
    }
}
