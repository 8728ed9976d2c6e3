import koffi from "koffi";

const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const TOKEN_QUERY = 0x0008;
const TOKEN_ELEVATION = 20;

const [user32, kernel32, advapi32] = ["user32.dll", "kernel32.dll", "advapi32.dll"].map((name) => koffi.load(name));
const GetWindowThreadProcessId = user32.func("uint __stdcall GetWindowThreadProcessId(intptr, _Out_ uint *)");
const OpenProcess = kernel32.func("intptr __stdcall OpenProcess(uint, int, uint)");
const CloseHandle = kernel32.func("int __stdcall CloseHandle(intptr)");
const OpenProcessToken = advapi32.func("int __stdcall OpenProcessToken(intptr, uint, _Out_ intptr *)");
const GetTokenInformation = advapi32.func(
  "int __stdcall GetTokenInformation(intptr, int, _Out_ uint *, uint, _Out_ uint *)",
);

/** False where Windows will not say. Blocked input is then noticed when the pointer does not move. */
function runsElevated(pid: number): boolean {
  const handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid);
  if (!handle) return false;
  const [token, elevation] = [[0], [0]];
  if (OpenProcessToken(handle, TOKEN_QUERY, token)) {
    GetTokenInformation(token[0], TOKEN_ELEVATION, elevation, 4, [0]);
    CloseHandle(token[0]);
  }
  CloseHandle(handle);
  return elevation[0] !== 0;
}

/** The window's program runs as administrator, and this one does not. */
export function isElevated(window: number): boolean {
  const pid = [0];
  GetWindowThreadProcessId(window, pid);
  return runsElevated(pid[0]) && !runsElevated(process.pid);
}
