@echo off
set "PATH=%~dp0..\program;%PATH%"
cd /d "%USERPROFILE%"
jarnac --help
cmd /k
