// The game of game.cpp, in C#. Its argument is this folder.
using System;
using Wits;
using Wits.Core;

/// <summary>Walks to the place under a blackboard key, and then clears the key. Its state counts its ticks.</summary>
sealed class Fetch : ActionNode
{
    public override string Parameters => "{\"key\": \"\"}";
    public override Type StateType => typeof(long);

    static string KeyOf(NodeTick tick) => tick.Parameter("key").Text;

    public override NodeStatus Peek(NodeTick tick) =>
        tick.Mind.Get(KeyOf(tick)).Kind != ValueKind.None ? NodeStatus.Running : NodeStatus.Failure;

    public override void Start(NodeTick tick) => tick.State<long>() = 0;

    public override NodeStatus Tick(NodeTick tick)
    {
        ref long ticks = ref tick.State<long>();
        ticks += 1;
        if (tick.Mind.MoveTo(tick.Mind.Get(KeyOf(tick)).Vector, 3) == MoveStatus.Walking) return NodeStatus.Running;
        tick.Mind.Set(KeyOf(tick), default(Value));
        tick.Mind.Set("ticks", ticks);
        return NodeStatus.Success;
    }
}

static class Game
{
    const float FrameTime = 1f / 32;

    /// <summary>A floor of 20 by 20 m in four rectangles. The one that crosses most of the middle is oily.</summary>
    static readonly TriangleLevel level = new TriangleLevel
    {
        Vertices = new[]
        {
            new Vec3(-10, 0, -10), new Vec3(-10, 0, 10), new Vec3(-2, 0, 10), new Vec3(-2, 0, -10), new Vec3(-2, 0, 0),
            new Vec3(2, 0, 0), new Vec3(2, 0, -10), new Vec3(2, 0, 10), new Vec3(10, 0, 10), new Vec3(10, 0, -10),
        },
        Indices = new[] { 0, 1, 2, 0, 2, 3, 3, 4, 5, 3, 5, 6, 4, 2, 7, 4, 7, 5, 6, 7, 8, 6, 8, 9 },
        Areas = new[] { null, null, "oil", "oil", null, null, null, null },
    };

    /// <summary>A curtain hangs across the warehouse at z = 4.</summary>
    static void CastRays(RayQuery[] rays, int count)
    {
        for (int index = 0; index < count; ++index)
            rays[index].Blocked = rays[index].Channel == CollisionChannel.Sight && rays[index].From.Z < 4 != rays[index].To.Z < 4;
    }

    /// <summary>The porter gets an errand in frame 16. The thief comes through the curtain in frame 320.</summary>
    static void PlayFrame(Simulation world, int frame)
    {
        BodyState porter = world.Body(world.Find("Porter")).Value;
        if (frame == 16) world.Commands.Set(porter.Entity, "errand", new Vec3(8, 0, -6));
        world.Commands.SetPose(porter.Entity, porter.Position + porter.WantedVelocity * FrameTime, porter.WantedYaw);
        world.Commands.SetPose(world.Find("Thief"), frame < 320 ? new Vec3(8, 0, 8) : new Vec3(9, 0, -8), 0);
        world.Step(FrameTime);
    }

    static void Play(Simulation world, int first, int end)
    {
        for (int frame = first; frame < end; ++frame)
        {
            PlayFrame(world, frame);
            foreach (SimEvent happened in world.Events)
            {
                if (happened.Type == WitsEventType.StateChanged) Console.WriteLine($"{frame}: {happened.To}");
            }
        }
        ulong porter = world.Find("Porter");
        int z = (int)world.Body(porter).Value.Position.Z;
        Console.WriteLine($"After frame {end}: z {z}, ticks {world.BlackboardValue(porter, "ticks").Integer}, hash {world.Hash():x16}");
    }

    static void Main(string[] args)
    {
        var options = new SimulationOptions { ScenePath = args[0], Level = level, Rays = CastRays };
        options.Nodes["game.fetch"] = new Fetch();
        using (var world = new Simulation(options))
        {
            world.StartRecording();
            Play(world, 0, 128);
            byte[] save = world.Save();
            Play(world, 128, 480);
            world.Restore(save);
            Play(world, 128, 480);

            options.Rays = null;
            using (Simulation replay = Simulation.OpenRecording(world.SaveRecording(), options))
            {
                replay.Seek(replay.Recording().LastStep);
                Console.WriteLine($"Replayed: hash {replay.Hash():x16}");
            }
        }
    }
}
