// Uses the components as a Unity script does, with all three namespaces imported.
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEngine;
using Wits;
using Wits.Core;

sealed class UnityTests
{
    const string Floor = @"{""nodes"": [{""components"": [{""component"": ""navigation"", ""size"": {""x"": 40, ""z"": 40}}]}]}";
    const int GroundLayer = 6, WallLayer = 7;

    readonly WitsWorld world;

    public UnityTests()
    {
        foreach (GameObject each in GameObject.all.ToArray()) each.SendMessage("OnDestroy");
        GameObject.all.Clear();
        Debug.console.Clear();
        world = new GameObject().AddComponent<WitsWorld>();
        world.scene = new TextAsset(Floor);
    }

    static T Add<T>(Vector3 position) where T : Component, new()
    {
        T added = new GameObject().AddComponent<T>();
        added.transform.position = position;
        return added;
    }

    static T AddCollider<T>(int layer, Vector3 position, Vector3 scale) where T : Collider, new()
    {
        T collider = Add<T>(position);
        collider.transform.localScale = scale;
        collider.gameObject.layer = layer;
        collider.gameObject.SetActive(true);
        return collider;
    }

    static WitsCharacter AddPlayer(Vector3 position)
    {
        WitsCharacter player = Add<WitsCharacter>(position);
        player.isPlayer = true;
        return player;
    }

    static void Activate(params Component[] components)
    {
        foreach (Component each in components) each.gameObject.SetActive(true);
    }

    void Run(int frames)
    {
        for (; frames > 0; --frames) world.gameObject.SendMessage("FixedUpdate");
        Expect.Equal(string.Join("\n", Debug.console), "");
    }

    public void TheNamesOfTheFirstReleaseStillWork()
    {
        AddCollider<BoxCollider>(WallLayer, new Vector3(13, 0, 8), new Vector3(14, 9, 0.5f));
        world.walls = 1 << WallLayer;
        WitsCharacter player = AddPlayer(new Vector3(14, 0, 10)), guard = Add<WitsCharacter>(new Vector3(0, 0, 0));
        player.world = guard.world = world;
        guard.preset = "sentry";
        guard.transform.eulerAngles = new Vector3(0, 45, 0);
        var events = new List<Wits.Event>();
        guard.Happened += events.Add;
        Activate(world, player, guard);
        Expect.Equal(guard.Bearing.Health, 0f);
        world.World.Send($@"{{""do"": ""say"", ""entity"": {guard.Entity}, ""text"": ""Who goes there?""}}");
        Run(1);
        byte[] beginning = world.World.Save();
        for (int frame = 0; frame < 600; ++frame)
        {
            player.transform.position = new Vector3(System.Math.Max(5, 14 - 0.022f * frame), 0, 10);
            Run(1);
        }
        Expect.Near(events.First(each => each.Type == Wits.EventType.Spotted).Position.x, 6.5, 1.5);
        Expect.Equal(events.First(each => each.Type == Wits.EventType.Said).Text, "Who goes there?");
        Expect.That(events.Any(each => each.To == "attack") && player.Bearing.Health < 100, "the guard attacks");
        Expect.Near(guard.transform.position.x, 4.5, 2);
        int lines = 0;
        world.World.DrawDebug(default(Vector3), (from, to, color) => ++lines);
        Expect.That(lines > 10, "the debug view has lines");
        world.World.Restore(beginning);
        Expect.Equal(guard.Bearing.State, "patrol");

        using (var alone = new World(Floor, blocked: (from, to, passage) => passage == Passage.Sight, seed: 3))
        {
            ulong crate = alone.Spawn(@"{""name"": ""Crate"", ""components"": [{""component"": ""player""}]}", ulong.MaxValue);
            alone.SetPose(crate, new Vector3(2, 0, 1), 90);
            alone.Step(0);
            Body body = alone.Bodies.Single();
            Expect.That(body.UserData == ulong.MaxValue && body.Position.x == 2 && body.Entity == alone.Find("Crate"), "the body is the crate's");
            Expect.Near(body.Angle, 90, 0.01);
        }
    }

    public void APrefabFindsTheWorldWhicheverAwakesFirst()
    {
        WitsCharacter early = AddPlayer(new Vector3(0, 0, 6)), late = Add<WitsCharacter>(new Vector3(0, 0, 0));
        ulong spotted = 0;
        late.EventRaised += (WitsEvent happened) => spotted = happened.Type == WitsEventType.Spotted ? happened.Who : spotted;
        Activate(early, world, late);
        Run(100);
        Expect.That(spotted != 0 && spotted == early.Entity, "the guard spots the player");
        late.gameObject.SetActive(false);
        Run(1);
        Expect.Equal(world.World.Bodies.Count, 1);
    }

    public void SightPassesThroughTriggers()
    {
        BoxCollider between = AddCollider<BoxCollider>(WallLayer, new Vector3(0, 0, 3), new Vector3(9, 9, 1));
        world.walls = 1 << WallLayer;
        WitsCharacter player = AddPlayer(new Vector3(0, 0, 6)), guard = Add<WitsCharacter>(new Vector3(0, 0, 0));
        Activate(world, player, guard);
        Run(1);
        Expect.Equal(world.World.Simulation.ExplainSight(guard.Entity, player.Entity).Verdict, SightVerdict.Blocked);
        between.isTrigger = true;
        Expect.Equal(world.World.Simulation.ExplainSight(guard.Entity, player.Entity).Verdict, SightVerdict.InView);
    }

    const string SceneWithFile = @"{""nodes"": [{""name"": ""Bell"", ""components"": [{""component"": ""behavior_tree"", ""asset"": ""trees/bell.tree.json""}]}]}";
    const string Bell = @"{""root"": {""kind"": ""ai.wait"", ""label"": ""ringing"", ""params"": {""seconds"": 9}}}";

    void ExpectTheBellToRing()
    {
        world.scene = new TextAsset(SceneWithFile);
        Activate(world);
        Run(10);
        Expect.Equal(world.World.BearingOf(world.World.Find("Bell")).State, "ringing");
    }

    public void FilesComeFromStreamingAssets()
    {
        Application.streamingAssetsPath = Path.GetFullPath("Game_Data/StreamingAssets");
        Directory.CreateDirectory(Application.streamingAssetsPath + "/ai/trees");
        File.WriteAllText(Application.streamingAssetsPath + "/ai/trees/bell.tree.json", Bell);
        world.folder = "ai";
        ExpectTheBellToRing();
    }

    public void FilesCanBeAssets()
    {
        world.files = new[] { new WitsWorld.SceneFile { path = "trees/bell.tree.json", asset = new TextAsset(Bell) } };
        ExpectTheBellToRing();
    }

    public void TheGameCanMoveAnNpc()
    {
        WitsCharacter driven = Add<WitsCharacter>(new Vector3(0, 0, 0)), parked = Add<WitsCharacter>(new Vector3(0, 0, -9));
        driven.gameObject.AddComponent<CharacterController>();
        driven.movedByGame = parked.movedByGame = true;
        driven.route = parked.route = new[] { Add<Light>(new Vector3(8, 0, 0)).transform, Add<Light>(new Vector3(16, 0, 0)).transform };
        Activate(world, driven, parked);
        Run(100);
        Expect.That(driven.transform.position.x > 2 && parked.transform.position.x == 0, "only the one with a controller moves");
        Expect.Near(driven.transform.eulerAngles.y, 90, 5);
        Expect.That(parked.Body.WantedVelocity.x > 0.5, "the other is asked to");
    }

    public void CollidersBecomeTheLevel()
    {
        AddCollider<BoxCollider>(GroundLayer, new Vector3(0, -0.5f, 0), new Vector3(-10, 1, 10));
        AddCollider<BoxCollider>(GroundLayer, new Vector3(0, 1, 0), new Vector3(1, 2, 4));
        AddCollider<BoxCollider>(GroundLayer, new Vector3(3, 1, 0), new Vector3(1, 2, 20)).isTrigger = true;
        AddCollider<SphereCollider>(WallLayer, new Vector3(-3, 1, 0), new Vector3(1, 2, 20));
        MeshCollider mud = AddCollider<MeshCollider>(GroundLayer, new Vector3(5, 0, -5), new Vector3(10, 1, 10));
        mud.sharedMesh = new Mesh { vertices = new[] { new Vector3(0, 0, 0), new Vector3(0, 0, 1), new Vector3(1, 0, 1), new Vector3(1, 0, 0) }, triangles = new[] { 0, 1, 2, 0, 2, 3 } };
        mud.gameObject.AddComponent<WitsArea>().area = "mud";
        AddCollider<TerrainCollider>(GroundLayer, new Vector3(15, 0, -5), new Vector3(1, 1, 1)).terrainData =
            new TerrainData { heightmapResolution = 2, size = new Vector3(10, 2, 10), heights = new[,] { { 0, 1f }, { 0, 1f } } };
        world.scene = null;
        world.ground = 1 << GroundLayer;
        Activate(world);
        PathResult path = world.World.Simulation.FindPath(new Vector3(-4, 0, 0).ToWits(), new Vector3(23, 1.6f, 0).ToWits());
        Expect.Equal(path.Status, PathStatus.Found);
        Expect.Near(path.Length, 28.2, 0.8);
        Expect.Near(path.Points.Last().Y, 1.6, 0.3);

        Collider[] all = GameObject.all.SelectMany(each => each.GetComponentsInChildren<Collider>()).ToArray();
        Expect.Equal(ColliderLevel.From(all).Areas.Count(tag => tag == "mud"), 2);
        Expect.That(ColliderLevel.From(all).Vertices.SequenceEqual(ColliderLevel.From(Enumerable.Reverse(all)).Vertices), "the order of objects makes no difference");
    }

    sealed class Setup : MonoBehaviour, IWitsSetup
    {
        public void Configure(SimulationOptions options) => options.Light = point => 0.5f;
    }

    public void ASetupComponentAddsCallbacksAndGizmosShowTheDebugView()
    {
        world.gameObject.AddComponent<Setup>();
        WitsCharacter guard = Add<WitsCharacter>(new Vector3(0, 0, 0)), player = AddPlayer(new Vector3(0, 0, -9));
        Activate(world, guard, player);
        Run(5);
        Expect.Equal(world.World.Simulation.ExplainSight(guard.Entity, player.Entity).Light, 0.5f);
        world.gameObject.SendMessage("OnDrawGizmos");
        Expect.That(Gizmos.lines > 10 && UnityEditor.Handles.labels.Contains("patrol (guard)"), "there are lines and a label");
    }
}
