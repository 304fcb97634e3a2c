// Runs every public method of each class whose name ends in Tests, on a new instance.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

static class Runner
{
    static int Main()
    {
        int passed = 0, failed = 0;
        foreach (Type suite in typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal)))
        {
            foreach (MethodInfo test in suite.GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.DeclaredOnly))
            {
                try
                {
                    test.Invoke(Activator.CreateInstance(suite), null);
                    ++passed;
                }
                catch (TargetInvocationException thrown)
                {
                    Console.WriteLine($"{suite.Name}.{test.Name} failed: {thrown.InnerException}");
                    ++failed;
                }
            }
        }
        Console.WriteLine($"{passed} passed, {failed} failed.");
        return failed > 0 || passed == 0 ? 1 : 0;
    }
}

static class Expect
{
    public static void That(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException("Expected that " + what);
    }

    public static void Equal<T>(T actual, T expected) => That(EqualityComparer<T>.Default.Equals(actual, expected), $"<{actual}> is <{expected}>");
    public static void Near(double actual, double expected, double within) => That(Math.Abs(actual - expected) <= within, $"{actual} is within {within} of {expected}");
    public static void Has(string text, string part) => That(text.Contains(part), $"<{text}> contains <{part}>");

    /// <summary>Returns the exception's message.</summary>
    public static string Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown.Message; }
        throw new InvalidOperationException("Expected " + typeof(T).Name);
    }
}
