namespace Motes;

/// <summary>
/// Holds and simulates instances of effects. Use it from one thread at a time. Positions, lengths and rotations are in
/// the units and axes of its settings.
/// </summary>
public sealed unsafe partial class ParticleWorld : IDisposable
{
    private static readonly EffectHandle s_anyEffect = new();
    [ThreadStatic] private static ParticleWorld? t_empty;

    private DrawList? _ownList;

    /// <summary>Makes an empty world.</summary>
    /// <param name="settings">A setting that is left at 0 has its default.</param>
    /// <param name="jobs">Shares the work among threads, such as a <see cref="ThreadJobRunner"/>.</param>
    /// <param name="budget">Of each effect that <see cref="SetBudget"/> has not named.</param>
    /// <param name="profiler">Is told what the world is doing.</param>
    /// <param name="simd">One of <see cref="MotesLibrary.SimdTargets"/>. Results are the same on all.</param>
    public ParticleWorld(in WorldSettings settings = default, IJobRunner? jobs = null, in Budget budget = default,
        IWorldProfiler? profiler = null, string simd = "best")
    {
        WorldSettings native = settings.Sized();
        Budget nativeBudget = budget.Sized();
        native.budget = &nativeBudget;
        JobsReceiver? jobsReceiver = jobs is null ? null : new(jobs, ref native);
        ProfilerReceiver? profilerReceiver = profiler is null ? null : new(profiler, ref native);
        NativeError error;
        MotesStatus status;
        fixed (byte* target = Utf8.Encode(simd))
        {
            native.simd = target;
            status = motes_world_create(&native, out WorldHandle handle, &error);
            Handle = handle;
        }
        if (jobsReceiver is not null) Handle.Keep(jobsReceiver);
        if (profilerReceiver is not null) Handle.Keep(profilerReceiver);
        Check(status, &error);
    }

    /// <summary>A hash of the simulation's state, which is the same on every processor and in every language.</summary>
    public ulong Hash => motes_world_hash(Handle);

    /// <summary>The steps taken since the world was made.</summary>
    public ulong StepCount => motes_world_step_count(Handle);

    /// <summary>The counts of all particles since the world was made.</summary>
    public ParticleCounts Counts
    {
        get
        {
            ParticleCounts counts = default(ParticleCounts).Sized();
            Check(motes_world_counts(Handle, &counts));
            return counts;
        }
    }

    /// <summary>
    /// The velocity of the air, which carries the particles of emitters that have <c>external_forces</c>.
    /// </summary>
    public Vector3 Wind
    {
        get
        {
            Vector3 velocity;
            Check(motes_world_wind(Handle, &velocity));
            return velocity;
        }
        set => Check(motes_world_set_wind(Handle, value));
    }

    /// <summary>
    /// The last frame's hits, in order of time. Valid until the next <see cref="Advance"/> or <see cref="Step"/>.
    /// </summary>
    public ReadOnlySpan<ParticleEvent> Hits => EventsOf(ParticleEventType.Hit);

    /// <summary>
    /// The last frame's reported births. Valid until the next <see cref="Advance"/> or <see cref="Step"/>.
    /// </summary>
    public ReadOnlySpan<ParticleEvent> Births => EventsOf(ParticleEventType.Birth);

    /// <summary>
    /// The last frame's reported deaths. Valid until the next <see cref="Advance"/> or <see cref="Step"/>.
    /// </summary>
    public ReadOnlySpan<ParticleEvent> Deaths => EventsOf(ParticleEventType.Death);

    /// <summary>
    /// The instances that have ended, each once. Valid until the next <see cref="Advance"/> or <see cref="Step"/>.
    /// </summary>
    public ReadOnlySpan<EndedEvent> Ended
    {
        get
        {
            nuint count;
            EndedEvent* events = motes_world_ended_events(Handle, &count);
            return new(events, (int)count);
        }
    }

    internal WorldHandle Handle { get; }

    /// <summary>The instance that an event or a query names.</summary>
    public EffectInstance this[InstanceId id] => new(this, id);

    /// <summary>
    /// Starts an instance, and runs its prewarm. If the effect's budget refuses it, the result is one that is not
    /// playing.
    /// </summary>
    /// <param name="effect">What to play.</param>
    /// <param name="options">An option that is left at 0 has its default.</param>
    /// <param name="parameters">In force from the start, prewarm included.</param>
    /// <param name="modifiers">In force from the start, prewarm included.</param>
    public EffectInstance Play(ParticleEffect effect, in PlayOptions options = default,
        ReadOnlySpan<EffectParameter> parameters = default, in Modifiers modifiers = default)
    {
        const int MostParameters = 256;
        if (parameters.Length > MostParameters) throw new ArgumentException("There are too many.", nameof(parameters));
        NativeParameter* values = stackalloc NativeParameter[parameters.Length];
        Modifiers nativeModifiers = modifiers.Sized();
        PlayOptions native = options.Sized();
        native.modifiers = &nativeModifiers;
        native.parameters = values;
        try
        {
            foreach (ref readonly EffectParameter each in parameters.Unlocked())
            {
                byte* name = (byte*)Marshal.StringToCoTaskMemUTF8(each.Name);
                values[native.parameter_count++] = new() { name = name, parts = (nuint)each.Parts, value = each.Value };
            }
            InstanceId id;
            NativeError error;
            MotesStatus status = motes_world_play(Handle, NotNull(effect, nameof(effect)).Handle, &native, &id, &error);
            CheckUnless(MotesStatus.OverBudget, status, &error);
            return new(this, id);
        }
        finally
        {
            for (nuint i = 0; i < native.parameter_count; ++i) Marshal.FreeCoTaskMem((IntPtr)values[i].name);
        }
    }

    /// <summary>Starts an instance at a position, with all else at its default.</summary>
    public EffectInstance PlayAt(ParticleEffect effect, Vector3 position) =>
        Play(effect, new PlayOptions { Position = position });

    /// <summary>Lets time pass, and takes the whole steps that fall due.</summary>
    public Advanced Advance(double seconds)
    {
        Advanced advanced = default(Advanced).Sized();
        Check(motes_world_advance(Handle, seconds, &advanced));
        return advanced;
    }

    /// <summary>Takes exactly one step, for a game with a fixed loop of its own.</summary>
    public void Step() => Check(motes_world_step(Handle));

    /// <summary>What there is to draw now. It is the world's own list, which the next such call fills again.</summary>
    /// <param name="camera">With none, the view is along -z and nothing is culled.</param>
    /// <param name="options">Which instances and layers to take, and in what order.</param>
    public DrawList GetDrawList(in CameraMatrices? camera = null, in DrawOptions options = default)
    {
        if (_ownList is null || _ownList.Handle.IsClosed) _ownList = new DrawList();
        _ownList.Fill(this, camera, options);
        return _ownList;
    }

    /// <summary>
    /// Copies as many as fit of the instances that are playing, in the order played, and returns how many there are.
    /// With an effect, it takes only those of that one or of an equal one.
    /// </summary>
    public int GetInstances(Span<InstanceId> found, ParticleEffect? effect = null)
    {
        nuint count;
        fixed (InstanceId* ids = found)
        {
            Check(motes_world_instances(Handle, effect?.Handle ?? s_anyEffect, ids, (nuint)found.Length, &count));
        }
        return (int)count;
    }

    /// <summary>Multiplies the time that each <see cref="Advance"/> lets pass, from 0 to 100.</summary>
    public void SetTimeScale(double scale) => Check(motes_world_set_time_scale(Handle, scale));

    /// <summary>Sets the world's level of detail, from 0 to 1, as for a quality setting. It thins births.</summary>
    public void SetDetail(float detail) => Check(motes_world_set_detail(Handle, detail));

    /// <summary>Adds the offset to every position, bodies included.</summary>
    public void ShiftOrigin(Vector3 offset) => Check(motes_world_shift_origin(Handle, offset));

    /// <summary>Replaces the world's force fields: at most 32.</summary>
    public void SetForceFields(ReadOnlySpan<ForceField> fields)
    {
        fixed (ForceField* first = fields.Unlocked())
        {
            Check(motes_world_set_force_fields(Handle, first, (nuint)fields.Length));
        }
    }

    /// <summary>Gives the instances of an effect, and of any equal one, a budget.</summary>
    public void SetBudget(ParticleEffect effect, in Budget budget)
    {
        Budget native = budget.Sized();
        Check(motes_world_set_budget(Handle, NotNull(effect, nameof(effect)).Handle, &native));
    }

    /// <summary>The cameras that budgets measure distance and sight from, until the next call: at most 8.</summary>
    public void SetViewers(ReadOnlySpan<CameraMatrices> viewers)
    {
        fixed (CameraMatrices* first = viewers.Unlocked())
        {
            Check(motes_world_set_viewers(Handle, first, (nuint)viewers.Length));
        }
    }

    /// <summary>Gives another effect to all the instances of an old one, as when its file was edited.</summary>
    public void SwapEffect(ParticleEffect old, ParticleEffect effect)
    {
        NativeError error;
        Check(motes_world_swap_effect(Handle, NotNull(old, nameof(old)).Handle,
            NotNull(effect, nameof(effect)).Handle, &error), &error);
    }

    /// <summary>Frees the world and its own draw list. Their spans are then not valid.</summary>
    public void Dispose()
    {
        _ownList?.Dispose();
        Handle.Dispose();
    }

    /// <summary>A default instance or body has no world. An empty one finds it stale, as it should.</summary>
    internal static WorldHandle HandleOf(ParticleWorld? world) => (world ?? (t_empty ??= new())).Handle;

    private ReadOnlySpan<ParticleEvent> EventsOf(ParticleEventType type)
    {
        nuint count;
        ParticleEvent* events = motes_world_events(Handle, type, &count);
        return new(events, (int)count);
    }
}
