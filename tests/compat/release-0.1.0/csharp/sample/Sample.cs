// Plays Unity's part: sets up three game objects, and sends them its messages.
using System;
using System.Reflection;
using UnityEngine;
using Wits;

static class Sample
{
    static void Send(MonoBehaviour to, string message) =>
        to.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(to, null);

    static void Main()
    {
        const string floor = @"{""nodes"": [{""components"": [{""component"": ""navigation"", ""size"": {""x"": 40, ""z"": 40}}]}]}";
        var world = new WitsWorld { scene = new TextAsset { text = floor }, walls = new LayerMask { value = 1 } };
        var player = new WitsCharacter { world = world, isPlayer = true };
        var guard = new WitsCharacter { world = world, preset = "sentry" };
        player.transform.position = new Vector3(14, 0, 10);
        guard.transform.eulerAngles = new Vector3(0, 45, 0);
        guard.Happened += happened =>
        {
            if (happened.Type == Wits.EventType.Spotted) Debug.Log($"Spotted at x = {happened.Position.x:F0}, clear of the wall");
            if (happened.Type == Wits.EventType.StateChanged) Debug.Log($"{happened.From} -> {happened.To}");
        };
        Send(world, "Awake");
        Send(player, "OnEnable");
        Send(guard, "OnEnable");

        Debug.Log($"Before its first step the guard has {guard.Bearing.Health} health");
        Event speech = default(Event);
        guard.Happened += happened => speech = happened.Type == Wits.EventType.Said ? happened : speech;
        world.World.Send($@"{{""do"": ""say"", ""entity"": {guard.Entity}, ""text"": ""Who goes there, at this hour?""}}");
        byte[] beginning = null;
        for (int frame = 0; frame < 600; ++frame)
        {
            player.transform.position.x = Math.Max(5, player.transform.position.x - 1.1f * Time.fixedDeltaTime);
            Send(world, "FixedUpdate");
            beginning = beginning ?? world.World.Save();
        }
        Send(world, "OnDrawGizmos");
        Debug.Log($"The guard is at x = {guard.transform.position.x:F0}, the player has {player.Bearing.Health} health");
        Debug.Log($"It once said: {speech.Text}");
        Debug.Log($"{Gizmos.lines} debug lines");

        world.World.Restore(beginning);
        Debug.Log($"Restored: {guard.Bearing.State}");
        Send(world, "OnDestroy");
    }
}
