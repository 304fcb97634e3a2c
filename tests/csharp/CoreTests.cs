using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net.Sockets;
using System.Text;
using System.Threading.Tasks;
using Wits;
using Wits.Core;

sealed class CoreTests
{
    const string Floor = "{'components': [{'component': 'navigation', 'size': [40, 0, 40]}]}";
    const string Player = "{'name': 'Player', 'transform': {'position': [0, 0, 6]}, 'components': [{'component': 'player'}]}";
    const string Guard = "{'name': 'Guard', 'components': [{'component': 'brain'}]}";

    readonly SimulationOptions options = new SimulationOptions();
    readonly List<SimEvent> events = new List<SimEvent>();

    static string Json(string text) => text.Replace('\'', '"');
    static string GuardWith(string brain) => "{'name': 'Guard', 'components': [{'component': 'brain', 'settings': {'brain': '" + brain + "'}}]}";

    Simulation Create(params string[] nodes)
    {
        options.SceneText = Json("{'nodes': [" + string.Join(", ", nodes) + "]}");
        return new Simulation(options);
    }

    void AddFile(string name, string json) => options.ReadFile = path => path == name ? Encoding.UTF8.GetBytes(Json(json)) : null;

    void Run(Simulation simulation, int steps)
    {
        for (; steps > 0; --steps)
        {
            simulation.Step(1.0 / 30);
            events.AddRange(simulation.Events);
        }
    }

    public void RunsAGuardAndAnswersQueries()
    {
        using (Simulation simulation = Create(Floor, Guard, Player))
        {
            ulong guard = simulation.Find("Guard"), player = simulation.Find("Player");
            simulation.Commands.Set(guard, "greeting", "Grüß dich");
            Run(simulation, 90);
            Expect.Equal(events.First(each => each.Type == WitsEventType.Spotted).Who, player);
            Expect.Equal(simulation.Bearing(guard).State, "attack");
            Expect.Equal(simulation.Bearing(guard).Name, "Guard");
            Expect.That(simulation.Bearing(player).Health < 100, "the player is hurt");
            Expect.Equal(simulation.Spots(guard).Single().Stance, Stance.Attack);
            Expect.Equal(simulation.BlackboardValue(guard, "greeting").Text, "Grüß dich");
            Expect.Equal(simulation.ExplainSight(guard, player).Verdict, SightVerdict.InView);
            Expect.Near(simulation.FindPath(new Vec3(0, 0, 0), new Vec3(3, 0, 4)).Length, 5, 0.01);
            Expect.That(simulation.Clear(new Vec3(0, 1, 0), new Vec3(3, 1, 4)) && simulation.LightAt(default(Vec3)) == 1, "the floor is open and lit");
            Expect.That(simulation.TreeReport(guard).Any(each => each.Id == "attack" && each.Answer == NodeOutcome.Running), "the attack state runs");
            Expect.That(simulation.Phases().Any(each => each.Name == "think"), "a step has a think phase");
            Expect.Has(Simulation.BuiltInPresets(), "\"sniper\"");
            Expect.That(simulation.Body(999) == null && simulation.Spots(999).Count == 0 && simulation.Find("Nobody") == 0, "nothing is found");
        }
    }

    public void CommandsKeepTheirDefaultsAndReportMistakes()
    {
        Simulation simulation = Create(Floor, Guard, Player);
        ulong guard = simulation.Find("Guard"), player = simulation.Find("Player");
        simulation.Commands.Shoot(player, guard);
        Ticket wrong = simulation.Commands.SetDoor(guard, true);
        Ticket crate = simulation.Commands.Spawn(Json("{'name': 'Crate'}"));
        Run(simulation, 2);
        Expect.Equal(events.Single(each => each.Type == WitsEventType.Damaged).Amount, 25f);
        Expect.Equal(events.Single(each => each.Type == WitsEventType.Rejected).Ticket, wrong.Number);
        Expect.Equal(simulation.Name(crate.Entity), "Crate");
        Expect.Has(Expect.Throws<WitsException>(() => simulation.Send(Json("{'do': 'sleep'}"))), "cannot be \"sleep\"");
        Expect.Throws<ArgumentException>(() => simulation.Commands.Say(guard, "cut\0short"));
        simulation.Dispose();
        Expect.Has(Expect.Throws<WitsException>(() => simulation.Now()), "disposed");
    }

    struct Count { public int Ticks; }

    sealed class Countdown : ActionNode
    {
        public readonly List<string> Calls = new List<string>();
        public Mind Kept;

        public override string Parameters => Json("{'ticks': 1}");
        public override Type StateType => typeof(Count);
        public override void Start(NodeTick tick) => Calls.Add("start");
        public override void Finish(NodeTick tick, NodeStatus status) => Calls.Add($"{status} after {tick.State<Count>().Ticks}");
        public override void Abort(NodeTick tick) => Calls.Add("abort");

        public override NodeStatus Tick(NodeTick tick)
        {
            Kept = tick.Mind;
            if (++tick.State<Count>().Ticks != tick.Parameter("ticks").Integer) return NodeStatus.Running;
            tick.Mind.Emit("counted", "[1]");
            return NodeStatus.Success;
        }
    }

    sealed class IsAllowed : ConditionNode
    {
        public override bool Test(NodeTick tick) => !tick.Mind.Get("stop").Boolean;
    }

    public void ActionsAndConditionsGetEveryHook()
    {
        var countdown = new Countdown();
        options.Nodes["game.countdown"] = countdown;
        options.Nodes["game.allowed"] = new IsAllowed();
        AddFile("a.tree.json", "{'root': {'kind': 'ai.sequence', 'params': {'reactive': true}, 'children': [{'kind': 'game.allowed'}, {'kind': 'game.countdown', 'params': {'ticks': 3}}]}}");
        using (Simulation simulation = Create(Floor, GuardWith("a.tree.json")))
        {
            Run(simulation, 20);
            simulation.Commands.Set(simulation.Find("Guard"), "stop", true);
            Run(simulation, 10);
            Expect.Equal(string.Join(", ", countdown.Calls), "start, Success after 3, start, abort");
            Expect.Equal(events.Single(each => each.Type == WitsEventType.Emitted).Payload, "[1]");
            Expect.Has(Expect.Throws<WitsException>(() => countdown.Kept.Stop()), "only for the callback");
        }
    }

    sealed class Dozing : StateNode
    {
        public override void Exit(NodeTick tick) => tick.Mind.Say("Who's there?");
        public override string Update(NodeTick tick) => tick.Mind.Enemy() != null ? "awake" : null;
    }

    public void AStateChoosesTheNext()
    {
        options.Nodes["game.dozing"] = new Dozing();
        AddFile("a.machine.json", "{'initial': 'dozing', 'states': [{'name': 'dozing', 'kind': 'game.dozing'}, {'name': 'awake'}]}");
        using (Simulation simulation = Create(Floor, GuardWith("a.machine.json"), Player))
        {
            Run(simulation, 60);
            Expect.Equal(simulation.Bearing(simulation.Find("Guard")).State, "awake");
            Expect.Equal(events.Single(each => each.Type == WitsEventType.Said).Text, "Who's there?");
        }
    }

    sealed class Ogre : BrainNode
    {
        public bool Throws;

        public override Type StateType => typeof(Count);

        public override void Think(NodeTick tick)
        {
            if (Throws) throw new FormatException("The ogre trips");
            Mind mind = tick.Mind;
            mind.Set("thoughts", ++tick.State<Count>().Ticks);
            mind.ShowState("angry");
            Spot? enemy = mind.Enemy();
            if (enemy == null || mind.Spots().Count == 0) return;
            mind.MoveTo(enemy.Value.Position, new Gait { Speed = (float)mind.PresetValue("move.run").Number, ArriveRadius = 1.2f });
            if (mind.ReadyToStrike() && mind.InReach(enemy.Value)) mind.Attack(enemy.Value);
            mind.Commands.Heal(enemy.Value.Who, 5);
        }
    }

    public void AnExceptionFromANodeReachesTheCallerOfStep()
    {
        var ogre = new Ogre { Throws = true };
        options.Nodes["ogre"] = ogre;
        using (Simulation simulation = Create(Floor, GuardWith("ogre")))
        {
            Expect.Equal(Expect.Throws<FormatException>(() => Run(simulation, 5)), "The ogre trips");
            ogre.Throws = false;
            Run(simulation, 5);
            Expect.Equal(simulation.Bearing(simulation.Find("Guard")).State, "angry");
        }
    }

    public void ASteadyFrameAllocatesNothing()
    {
        options.Nodes["ogre"] = new Ogre();
        options.Rays = (rays, count) => { };
        options.Light = point => 1;
        options.Damage = (target, by, type, amount) => type == "physical" ? 1 : amount;
        using (Simulation simulation = Create(Floor, GuardWith("ogre"), Player))
        {
            ulong guard = simulation.Find("Guard");
            var poses = new[] { new EntityPose { Entity = simulation.Find("Player") } };
            long before = 0;
            int hits = 0;
            for (int frame = 0; frame < 900; ++frame)
            {
                if (frame == 450) before = GC.GetAllocatedBytesForCurrentThread();
                poses[0].Position = new Vec3(frame % 90 / 90f, 0, 6);
                simulation.SetPoses(poses, 1);
                simulation.Commands.Say(guard, "Grr");
                simulation.Step(1.0 / 30);
                for (int index = 0; index < simulation.Events.Count; ++index)
                    hits += frame >= 450 && simulation.Events.Array[index].DamageType == "physical" ? 1 : 0;
                simulation.Bodies();
                simulation.Bearing(guard);
                simulation.Spots(guard);
                simulation.BlackboardValue(guard, "thoughts");
                simulation.FindPath(poses[0].Position, new Vec3(9, 0, 9));
            }
            Expect.Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Expect.That(hits > 5, "the ogre was fighting");
        }
    }

    public void EveryHostCallbackIsUsed()
    {
        var log = new List<string>();
        options.Rays = (rays, count) => { for (int index = 0; index < count; ++index) rays[index].Blocked = rays[index].To.X > 10; };
        options.Light = point => 0.25f;
        options.Routes = (entity, from, to, radius, corners) => { corners.Add(new Vec3(3, 0, 0)); corners.Add(to); return true; };
        options.Damage = (target, by, type, amount) => 7;
        options.Log = (level, text) => log.Add($"{level} {text}");
        options.ListFiles = folder => new[] { "scripts/brains/crier.lua" };
        AddFile("scripts/brains/crier.lua", "return { id = 'crier', default_tick_ms = 1000, perception_range = 4, hearing_range = 4, think = function() print('Oyez') end }");
        using (Simulation simulation = Create("{'components': [{'component': 'navigation', 'providedBy': 'host'}]}", Guard, Player, "{'components': [{'component': 'brain', 'script': 'crier', 'sleeps': false}]}"))
        {
            Run(simulation, 150);
            Expect.Equal(events.First(each => each.Type == WitsEventType.Damaged).Amount, 7f);
            Expect.Has(log[0], "Info scripts/brains/crier.lua:1: Oyez");
            simulation.Commands.Teleport(simulation.Find("Player"), new Vec3(11, 0, 0));
            simulation.Step(0);
            SightReport sight = simulation.ExplainSight(simulation.Find("Guard"), simulation.Find("Player"));
            Expect.Near(sight.BlockedAt.Value.X, 10, 0.1);
            Expect.Equal(sight.Light, 0.25f);
            Expect.Near(simulation.FindPath(new Vec3(0, 0, 0), new Vec3(3, 0, 4)).Length, 7, 0.01);
        }
    }

    public void TheGamesJobsGiveTheSameResult()
    {
        const string crowd = "{'name': 'Crowd', 'components': [{'component': 'spawner', 'count': 600, 'routeStops': 2, 'components': [{'component': 'brain'}]}]}";
        int batches = 0;
        Func<ulong> hash = () =>
        {
            using (Simulation simulation = Create(Floor, crowd))
            {
                Run(simulation, 5);
                return simulation.Hash();
            }
        };
        ulong alone = hash();
        options.Jobs = (count, job) => { ++batches; Parallel.For(0, count, job); };
        Expect.Equal(hash(), alone);
        Expect.That(batches > 0, "jobs have run");
    }

    public void ACharacterMovesToAnotherSimulation()
    {
        options.Components = new[] { "purse" };
        using (Simulation from = Create(Floor, "{'name': 'Guard', 'components': [{'component': 'brain'}, {'component': 'purse', 'gold': 3}]}"), to = Create(Floor))
            Expect.Equal(to.CustomJson(to.RestoreCharacter(from.SaveCharacter(from.Find("Guard"))), "purse"), "{\"gold\":3}");
    }

    sealed class Pipe : ITransport
    {
        readonly Queue<Arrival> arrivals = new Queue<Arrival>();

        public Pipe(int self)
        {
            Self = self;
            arrivals.Enqueue(new Arrival { Kind = ArrivalKind.Joined, Peer = 3 - self });
        }

        public Pipe Other { get; set; }
        public int Self { get; }

        public void Send(int peer, bool reliable, ArraySegment<byte> bytes) =>
            Other.arrivals.Enqueue(new Arrival { Kind = ArrivalKind.Message, Peer = Self, Bytes = new ArraySegment<byte>(bytes.ToArray()) });
        public void Drop(int peer, string reason) => Other.arrivals.Enqueue(new Arrival { Kind = ArrivalKind.Refused, Peer = Self, Reason = reason });
        public void Flush() { }

        public bool Receive(out Arrival arrival)
        {
            bool any = arrivals.Count > 0;
            arrival = any ? arrivals.Dequeue() : default(Arrival);
            return any;
        }
    }

    public void ServesTheViewerUntilTheDebuggerStops()
    {
        using (Simulation simulation = Create(Floor, Guard))
        {
            var address = new Uri(simulation.StartDebugger());
            Expect.Equal(address.Host, "127.0.0.1");
            Run(simulation, 3);
            Expect.That(!simulation.DebuggerWantsPause(), "nobody has paused");
            using (var client = new TcpClient(address.Host, address.Port))
            {
                byte[] request = Encoding.ASCII.GetBytes($"GET {address.AbsolutePath} HTTP/1.1\r\nHost: {address.Authority}\r\nConnection: close\r\n\r\n");
                client.GetStream().Write(request, 0, request.Length);
                Expect.Has(new StreamReader(client.GetStream()).ReadToEnd(), "<canvas");
            }
            simulation.StopDebugger();
            Expect.Throws<SocketException>(() => new TcpClient(address.Host, address.Port));
        }
    }

    public void TwoPeersShareAWorldOverTheGamesTransport()
    {
        Pipe first = new Pipe(1), second = new Pipe(2) { Other = first };
        first.Other = second;
        using (Simulation host = Create(Floor, Guard, Player), guest = Create(Floor, Guard, Player))
        {
            host.Host(first);
            Expect.Has(Expect.Throws<WitsException>(() => host.StartRecording()), "cannot be recorded");
            guest.Join(second, new RoomOptions { Player = "Player" });
            for (int step = 0; step < 120; ++step)
            {
                host.Step(1.0 / 30);
                Run(guest, 1);
            }
            Expect.That(guest.Room().Ready && guest.Room().Host == 1, "the guest has joined");
            Expect.Equal(guest.Room().Player, guest.Find("Player"));
            Expect.Equal(string.Join(" ", host.Peers()), "1 2");
            Expect.Equal(guest.Bearing(guest.Find("Guard")).State, "attack");
            Expect.That(events.Any(each => each.Type == WitsEventType.Damaged), "the host's guard has hit the guest's player");
        }
    }
}
