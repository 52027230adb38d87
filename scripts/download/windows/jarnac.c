/* The `jarnac` command: Python under the program's own name, which is the one that the firewall shows. */
#include <stdlib.h>
#include <string.h>

int Py_Main(int count, wchar_t **arguments);

int wmain(int count, wchar_t **given) {
  wchar_t *first[] = {given[0], L"-I", L"-c", L"from jarnac_site.bundled import main; main()"};
  int first_count = sizeof first / sizeof *first;
  wchar_t **arguments = calloc(first_count + count, sizeof *arguments);
  if (!arguments) return 1;
  memcpy(arguments, first, sizeof first);
  memcpy(arguments + first_count, given + 1, (count - 1) * sizeof *given);
  return Py_Main(first_count + count - 1, arguments);
}
