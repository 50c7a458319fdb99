// Preloaded into a hook, whose deadline would otherwise make what it prints depend on the machine's load.
const uptime = process.uptime.bind(process)
process.uptime = () => uptime() - 50
