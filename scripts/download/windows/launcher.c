/* What the organiser double-clicks. It runs `jarnac serve` with its own options, and keeps an error on screen. */
#include <windows.h>

#include <shlwapi.h>

#define LONGEST 32768
#define INTERRUPTED 130

static wchar_t program[LONGEST + 32], command[2 * LONGEST + 64];
static PROCESS_INFORMATION server;

static void tell(const wchar_t *text) {
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  DWORD written;
  char bytes[1024];
  if (WriteConsoleW(errors, text, lstrlenW(text), &written, NULL)) return;
  int size = WideCharToMultiByte(CP_UTF8, 0, text, lstrlenW(text), bytes, sizeof bytes, NULL, NULL);
  WriteFile(errors, bytes, size, &written, NULL);
}

/* The server hears the same event, and the window must last until it has made its last backup. */
static BOOL WINAPI outlast_the_server(DWORD event) {
  if (!server.hProcess) return FALSE;
  if (event >= CTRL_CLOSE_EVENT) WaitForSingleObject(server.hProcess, INFINITE);
  return TRUE;
}

static DWORD serve(void) {
  GetModuleFileNameW(NULL, program, LONGEST);
  lstrcpyW(wcsrchr(program, L'\\'), L"\\program\\jarnac.exe");
  if (!PathFileExistsW(program)) {
    tell(L"Le dossier « program » manque. Faites un clic droit sur le fichier ZIP, choisissez « Extraire tout »,\r\n"
         L"puis lancez Jarnac Festival depuis le dossier extrait, sans l’en sortir.\r\n\r\n"
         L"The folder “program” is missing. Right-click the ZIP file, choose “Extract All”,\r\n"
         L"then start Jarnac Festival from the extracted folder, and leave it there.\r\n");
    return 1;
  }
  const wchar_t *parts[] = {L"\"", program, L"\" serve ", PathGetArgsW(GetCommandLineW())};
  for (size_t part = 0; part < ARRAYSIZE(parts); part++) lstrcatW(command, parts[part]);

  STARTUPINFOW startup = {.cb = sizeof startup};
  DWORD status = 1;
  SetConsoleCtrlHandler(outlast_the_server, TRUE);
  if (CreateProcessW(program, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &server)) {
    WaitForSingleObject(server.hProcess, INFINITE);
    GetExitCodeProcess(server.hProcess, &status);
  } else {
    tell(L"Windows n’a pas pu lancer program\\jarnac.exe. Un antivirus l’a peut-être bloqué.\r\n"
         L"Windows could not start program\\jarnac.exe. An antivirus may have blocked it.\r\n");
  }
  SetConsoleCtrlHandler(outlast_the_server, FALSE);
  return status;
}

static void wait_for_enter(HANDLE keyboard) {
  wchar_t line[80];
  DWORD length;
  FlushConsoleInputBuffer(keyboard);
  tell(L"\r\nAppuyez sur Entrée pour fermer.\r\nPress Enter to close.\r\n");
  ReadConsoleW(keyboard, line, ARRAYSIZE(line), &length, NULL);
}

int wmain(void) {
  DWORD process, mode;
  BOOL has_its_own_window = GetConsoleProcessList(&process, 1) == 1;
  if (!has_its_own_window) return serve();

  HANDLE keyboard = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL,
                                OPEN_EXISTING, 0, NULL);
  SetConsoleTitleW(L"Jarnac Festival");
  /* Or a stray click would start a selection, during which whatever prints is frozen. */
  if (GetConsoleMode(keyboard, &mode))
    SetConsoleMode(keyboard, (mode | ENABLE_EXTENDED_FLAGS) & ~ENABLE_QUICK_EDIT_MODE);
  DWORD status = serve();
  if (status && status != INTERRUPTED && status != STATUS_CONTROL_C_EXIT) wait_for_enter(keyboard);
  return status;
}
