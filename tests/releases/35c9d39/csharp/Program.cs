static class Program
{
    static int Main()
    {
        Binding.CheckAll();
        return Checks.Report();
    }
}
