"""Runs a command on an 80-column terminal, and types one answer at each prompt. Node cannot open a terminal by itself."""
import fcntl, json, os, pty, re, struct, sys, termios

answers = json.loads(sys.argv[1])
pid, terminal = pty.fork()
if pid == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 80, 0, 0))
    os.execv(sys.argv[2], sys.argv[2:])

screen, answered_at = b"", 0
while True:
    try:
        chunk = os.read(terminal, 65536)
    except OSError:
        break
    if not chunk:
        break
    screen += chunk
    fresh = re.sub(rb"\x1b\[[0-9;]*[A-Za-z]", b"", screen[answered_at:])
    if re.search(rb"(uit\? |/[nN]\] |\n> .*)\Z", fresh):
        answered_at = len(screen)
        os.write(terminal, answers.pop(0).encode() if answers else b"\x04")
sys.stdout.buffer.write(screen)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) % 256)
