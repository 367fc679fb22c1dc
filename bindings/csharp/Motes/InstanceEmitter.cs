using System.Buffers;

namespace Motes;

/// <summary>
/// The particles of one emitter in one instance, as of the last whole step. Once the instance has ended there are none.
/// An index that the effect lacks throws a <see cref="MotesException"/>.
/// </summary>
public readonly unsafe struct InstanceEmitter
{
    private readonly EffectInstance _instance;
    private readonly nuint _index;

    internal InstanceEmitter(EffectInstance instance, int index) => (_instance, _index) = (instance, (nuint)index);

    /// <summary>The counts of the emitter's particles, since the instance was played or restarted.</summary>
    public ParticleCounts Counts
    {
        get
        {
            ParticleCounts counts = default(ParticleCounts).Sized();
            IsLive(motes_emitter_counts(_instance.Handle, _instance.Id, _index, &counts));
            return counts;
        }
    }

    /// <summary>Gives birth to particles, and returns how many had room. What is null comes from the emitter.</summary>
    public int Add(ReadOnlySpan<ParticleValues> particles) => Apply(particles, adds: true);

    /// <summary>Gives birth to one particle, if there is room. What is null comes from the emitter.</summary>
    public bool Add(ParticleValues particle) => Add(new ReadOnlySpan<ParticleValues>(&particle, 1)) == 1;

    /// <summary>Changes particles by their ids, and returns how many were alive. What is null stays as it is.</summary>
    public int Change(ReadOnlySpan<ParticleValues> changes) => Apply(changes, adds: false);

    /// <summary>Removes particles by their ids, with no event, and returns how many were alive.</summary>
    public int Remove(ReadOnlySpan<ulong> ids)
    {
        nuint done;
        fixed (ulong* first = ids.Unlocked())
        {
            IsLive(motes_emitter_remove(_instance.Handle, _instance.Id, _index, first, (nuint)ids.Length, &done));
        }
        return (int)done;
    }

    /// <summary>
    /// Copies as many as fit of the particles whose centres are in the region, or of all, and returns how many there
    /// are. With an empty span it only counts.
    /// </summary>
    public int GetParticles(Span<LiveParticle> found, in QueryRegion? region = null)
    {
        QueryRegion within = region.GetValueOrDefault().Sized();
        if (!found.IsEmpty) found[0] = found[0].Sized();
        nuint count;
        fixed (LiveParticle* first = found)
        {
            IsLive(motes_emitter_particles(_instance.Handle, _instance.Id, _index, region.HasValue ? &within : null,
                first, (nuint)found.Length, &count));
        }
        return (int)count;
    }

    // The C API wants the struct's size in the first element, and the caller's span may not be written.
    private int Apply(ReadOnlySpan<ParticleValues> values, bool adds)
    {
        ParticleValues[] copy = ArrayPool<ParticleValues>.Shared.Rent(Math.Max(values.Length, 1));
        try
        {
            values.CopyTo(copy);
            copy[0] = copy[0].Sized();
            nuint done;
            fixed (ParticleValues* first = copy)
            {
                IsLive(adds
                    ? motes_emitter_add(_instance.Handle, _instance.Id, _index, first, (nuint)values.Length, &done)
                    : motes_emitter_change(_instance.Handle, _instance.Id, _index, first, (nuint)values.Length, &done));
            }
            return (int)done;
        }
        finally
        {
            ArrayPool<ParticleValues>.Shared.Return(copy);
        }
    }
}

/// <summary>A sphere or a box, in world space.</summary>
public partial struct QueryRegion
{
    /// <summary>All that is within a distance of a point.</summary>
    public static QueryRegion FromSphere(Vector3 center, float radius) => new() { center = center, radius = radius };

    /// <summary>All that is between two corners.</summary>
    public static QueryRegion FromBox(Vector3 min, Vector3 max) =>
        new() { type = RegionType.Box, box = new() { min = min, max = max } };
}
