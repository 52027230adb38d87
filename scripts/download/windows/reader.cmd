@echo off
"%~dp0..\program\jarnac.exe" install_photo_model
pause
