namespace Motes;

/// <summary>
/// One playing of an effect. It needs no disposing. Once it has ended, and for a default one, its methods return false
/// and its properties null. An argument that is out of range or not finite throws a <see cref="MotesException"/>.
/// </summary>
public readonly unsafe struct EffectInstance : IEquatable<EffectInstance>
{
    internal EffectInstance(ParticleWorld world, InstanceId id) => (World, Id) = (world, id);

    /// <summary>The instance's world. Null for a default instance.</summary>
    public ParticleWorld? World { get; }

    /// <summary>The instance's id in events, and in the snapshots of its world.</summary>
    public InstanceId Id { get; }

    /// <summary>True until it ends, also while it is paused or stopped.</summary>
    public bool IsPlaying => motes_instance_is_playing(Handle, Id) != 0;

    /// <summary>A hash of the instance's state, or 0 if it has ended.</summary>
    public ulong Hash => motes_instance_hash(Handle, Id);

    /// <summary>The pose that the game last gave it.</summary>
    public WorldTransform? Transform
    {
        get
        {
            WorldTransform found;
            return IsLive(motes_instance_transform(Handle, Id, &found)) ? found : null;
        }
    }

    /// <summary>The instance's age in seconds, at its last step.</summary>
    public double? Age
    {
        get
        {
            double found;
            return IsLive(motes_instance_age(Handle, Id, &found)) ? found : null;
        }
    }

    /// <summary>A box round its particles as they are drawn now. Null also if it has none.</summary>
    public ParticleBounds? Bounds
    {
        get
        {
            ParticleBounds found;
            return IsPlaying && IsFound(motes_instance_bounds(Handle, Id, &found)) ? found : null;
        }
    }

    /// <summary>The counts of the instance's particles, since it was played or restarted.</summary>
    public ParticleCounts? Counts
    {
        get
        {
            ParticleCounts found = default(ParticleCounts).Sized();
            return IsLive(motes_instance_counts(Handle, Id, &found)) ? found : null;
        }
    }

    /// <summary>What the game has changed in how it looks and moves.</summary>
    public Modifiers? Modifiers
    {
        get
        {
            Modifiers found = default(Modifiers).Sized();
            return IsLive(motes_instance_modifiers(Handle, Id, &found)) ? found : null;
        }
    }

    internal WorldHandle Handle => ParticleWorld.HandleOf(World);

    /// <summary>Ends emission. The instance ends when its last particle has died.</summary>
    public bool Stop() => IsLive(motes_instance_stop(Handle, Id));

    /// <summary>Ends the instance and its particles now.</summary>
    public bool Kill() => IsLive(motes_instance_kill(Handle, Id));

    /// <summary>Removes its particles and starts it again, with its seed and its present pose and parameters.</summary>
    public bool Restart() => IsLive(motes_instance_restart(Handle, Id));

    /// <summary>Sets where it is at the end of the next frame. It emits along the way.</summary>
    public bool MoveTo(Vector3 position) => IsLive(motes_instance_move_to(Handle, Id, position));

    /// <summary>Moves it without emitting along the way.</summary>
    public bool TeleportTo(Vector3 position) => IsLive(motes_instance_teleport_to(Handle, Id, position));

    /// <summary>Gives the velocity that its particles inherit. Without one, that is measured from its moves.</summary>
    public bool SetVelocity(Vector3 velocity) => IsLive(motes_instance_set_velocity(Handle, Id, velocity));

    /// <summary>Has its velocity measured from its moves again.</summary>
    public bool ClearVelocity() => IsLive(motes_instance_clear_velocity(Handle, Id));

    /// <summary>A paused instance is drawn, and does not age.</summary>
    public bool SetPaused(bool paused) => IsLive(motes_instance_set_paused(Handle, Id, paused));

    /// <summary>Suspends or resumes the instance's rates, bursts and durations. Live particles go on.</summary>
    public bool SetEmitting(bool emitting) => IsLive(motes_instance_set_emitting(Handle, Id, emitting));

    /// <summary>A hidden instance is simulated, and is in no draw list.</summary>
    public bool SetVisible(bool visible) => IsLive(motes_instance_set_visible(Handle, Id, visible));

    /// <summary>Puts it to sleep whatever its budget says, or with false leaves it to the budget again.</summary>
    public bool SetAsleep(bool asleep) => IsLive(motes_instance_set_asleep(Handle, Id, asleep));

    /// <summary>How fast its time runs against the world's, from 0 to 100.</summary>
    public bool SetTimeScale(double scale) => IsLive(motes_instance_set_time_scale(Handle, Id, scale));

    /// <summary>Sets the level of detail, from 0 to 1. A lower one thins births.</summary>
    public bool SetDetail(float detail) => IsLive(motes_instance_set_detail(Handle, Id, detail));

    /// <summary>When room is short, births of a higher priority come first.</summary>
    public bool SetPriority(int priority) => IsLive(motes_instance_set_priority(Handle, Id, priority));

    /// <summary>Adds this to the layer of each of its emitters.</summary>
    public bool SetLayer(int layer) => IsLive(motes_instance_set_layer(Handle, Id, layer));

    /// <summary>Within a layer, it is drawn over the instances whose keys are lower.</summary>
    public bool SetSortKey(float key) => IsLive(motes_instance_set_sort_key(Handle, Id, key));

    /// <summary>Puts the instance only in the draw lists whose camera mask shares a bit with this mask.</summary>
    public bool SetCameraMask(uint mask) => IsLive(motes_instance_set_camera_mask(Handle, Id, mask));

    /// <summary>Multiplies the colour of all its particles.</summary>
    public bool SetTint(Rgba tint) => IsLive(motes_instance_set_tint(Handle, Id, tint));

    /// <summary>Fades the instance, from 1 to 0, where nothing of it shows.</summary>
    public bool SetOpacity(float opacity) => IsLive(motes_instance_set_opacity(Handle, Id, opacity));

    /// <summary>Flips it along its own x.</summary>
    public bool SetMirror(bool mirror) => IsLive(motes_instance_set_mirror(Handle, Id, mirror));

    /// <summary>Stretches it along its own axes.</summary>
    public bool SetAxisScale(Vector3 scale) => IsLive(motes_instance_set_axis_scale(Handle, Id, scale));

    /// <summary>Sets its pose at the end of the next frame. It emits along the way.</summary>
    public bool Move(WorldTransform to) => IsLive(motes_instance_move(Handle, Id, &to));

    /// <summary>Sets its pose without emitting along the way.</summary>
    public bool Teleport(WorldTransform to) => IsLive(motes_instance_teleport(Handle, Id, &to));

    /// <summary>Replaces all its modifiers.</summary>
    public bool SetModifiers(in Modifiers modifiers)
    {
        Modifiers native = modifiers.Sized();
        return IsLive(motes_instance_set_modifiers(Handle, Id, &native));
    }

    /// <summary>
    /// Makes it emit from triangles in its own space, which are copied. With none, it has its shapes back.
    /// </summary>
    public bool SetEmissionMesh(ReadOnlySpan<Vector3> positions, ReadOnlySpan<int> indices)
    {
        fixed (Vector3* points = positions.Unlocked())
        {
            fixed (int* corners = indices.Unlocked())
            {
                return IsLive(motes_instance_set_emission_mesh(
                    Handle, Id, points, (nuint)positions.Length, (uint*)corners, (nuint)indices.Length));
            }
        }
    }

    /// <summary>Sets a parameter. A vector is in the world's units and axes.</summary>
    /// <exception cref="MotesException">The effect has no parameter of this name and kind.</exception>
    public bool Set(ParameterId parameter, float value) => SetParts(parameter, value);

    /// <inheritdoc cref="Set(ParameterId, float)"/>
    public bool Set(ParameterId parameter, Vector3 value) => SetParts(parameter, value);

    /// <inheritdoc cref="Set(ParameterId, float)"/>
    public bool Set(ParameterId parameter, Rgba value) => SetParts(parameter, value);

    /// <summary>A parameter's value.</summary>
    /// <exception cref="MotesException">The effect has no parameter of this name and kind.</exception>
    public float? GetNumber(ParameterId parameter) => GetParts<float>(parameter);

    /// <inheritdoc cref="GetNumber"/>
    public Vector3? GetVector(ParameterId parameter) => GetParts<Vector3>(parameter);

    /// <inheritdoc cref="GetNumber"/>
    public Rgba? GetColor(ParameterId parameter) => GetParts<Rgba>(parameter);

    /// <summary>What the game has set in it, and what has become of it.</summary>
    public bool TryGetInfo(out InstanceInfo info)
    {
        info = default(InstanceInfo).Sized();
        fixed (InstanceInfo* found = &info) return IsLive(motes_instance_info(Handle, Id, found));
    }

    /// <summary>The particles of one of its emitters, by an index in <see cref="ParticleEffect.Emitters"/>.</summary>
    public InstanceEmitter Emitter(int index) => new(this, index);

    /// <summary>Takes it to an age, by stepping it with its present pose and parameters.</summary>
    public bool Seek(double seconds)
    {
        NativeError error;
        return IsLive(motes_instance_seek(Handle, Id, seconds, &error), &error);
    }

    /// <summary>Gives it another effect, as when its file was edited. Its particles live on.</summary>
    public bool SwapEffect(ParticleEffect effect)
    {
        NativeError error;
        return IsLive(motes_instance_swap_effect(Handle, Id, NotNull(effect, nameof(effect)).Handle, &error), &error);
    }

    /// <summary>Replaces what the snapshot holds with this instance's state.</summary>
    /// <inheritdoc cref="ParticleWorld.Save" path="/param"/>
    public bool Save(Snapshot snapshot, bool checksum = true)
    {
        NativeSaveOptions options = Snapshot.Options(checksum);
        NativeError error;
        BufferHandle bytes = NotNull(snapshot, nameof(snapshot)).Handle;
        return IsLive(motes_instance_save(Handle, Id, &options, bytes, &error), &error);
    }

    /// <summary>Puts it back to a snapshot of any instance of its effect, or of an earlier edit of that.</summary>
    public bool Restore(ReadOnlySpan<byte> bytes)
    {
        NativeError error;
        fixed (byte* first = bytes.Unlocked())
        {
            return IsLive(motes_instance_restore(Handle, Id, first, (nuint)bytes.Length, &error), &error);
        }
    }

    /// <inheritdoc/>
    public bool Equals(EffectInstance other) => World == other.World && Id == other.Id;

    /// <inheritdoc/>
    public override bool Equals(object? obj) => obj is EffectInstance other && Equals(other);

    /// <inheritdoc/>
    public override int GetHashCode() => ((ulong)Id).GetHashCode();

    /// <summary>True for the same instance of the same world.</summary>
    public static bool operator ==(EffectInstance a, EffectInstance b) => a.Equals(b);

    /// <summary>False for the same instance of the same world.</summary>
    public static bool operator !=(EffectInstance a, EffectInstance b) => !a.Equals(b);

    private static bool HasParameter(MotesStatus status, ParameterId parameter, int parts)
    {
        if (status != MotesStatus.NotFound) return IsLive(status);
        string kind = parts switch { 1 => "number", 3 => "vector", _ => "colour" };
        throw new MotesException(status, $"the effect has no parameter '{parameter.Name}' that is a {kind}");
    }

    private bool SetParts<T>(ParameterId parameter, T value) where T : unmanaged
    {
        int parts = sizeof(T) / sizeof(float);
        MotesStatus status = motes_instance_set_parameter(Handle, Id, parameter.Value, (float*)&value, (nuint)parts);
        return HasParameter(status, parameter, parts);
    }

    private T? GetParts<T>(ParameterId parameter) where T : unmanaged
    {
        int parts = sizeof(T) / sizeof(float);
        T value;
        MotesStatus status = motes_instance_parameter(Handle, Id, parameter.Value, (float*)&value, (nuint)parts);
        return HasParameter(status, parameter, parts) ? value : null;
    }
}
