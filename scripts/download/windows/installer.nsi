; For one user, with no administrator's rights. Nothing here names the data folder, so nothing can touch it.
Target amd64-unicode
!if ${COMPRESSES}
  SetCompressor /SOLID lzma
!else
  SetCompress off
!endif
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Jarnac Festival"
!define LAUNCHER "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "$INSTDIR\uninstall.exe"
!define TOOLS "$INSTDIR\outils - tools"
!define READER "${TOOLS}\Lecteur de photos - Photo reader.cmd"
!define READ_ME "$INSTDIR\Lisez-moi - Read me.txt"
!define MENU "$SMPROGRAMS\${NAME}"
!define KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\jarnac-festival"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${LAUNCHER}"
!if ${HAS_MODEL} = 0
  !define MUI_FINISHPAGE_TEXT "$(NoModel)"
  !define MUI_FINISHPAGE_TEXT_LARGE
  !define MUI_FINISHPAGE_SHOWREADME "${READER}"
  !define MUI_FINISHPAGE_SHOWREADME_TEXT "$(FetchModel)"
!endif
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows's own language chooses, and the first is for any other.
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE English

!macro Text name french english
  LangString ${name} ${LANG_FRENCH} "${french}"
  LangString ${name} ${LANG_ENGLISH} "${english}"
!macroend
!insertmacro Text Welcome \
  "${NAME} ${VERSION} va être installé pour vous, avec un raccourci sur le Bureau.$\n$\nS’il est déjà là, il est remplacé, et vos tournois sont conservés." \
  "${NAME} ${VERSION} will be installed for you, with a shortcut on the desktop.$\n$\nIf it is already there, it is replaced, and your tournaments are kept."
!insertmacro Text NoModel \
  "${NAME} est installé.$\n$\nPour lire les feuilles sur photo, il lui faut un modèle de 21 Mo, qui n’est pas inclus. Il se télécharge une seule fois, maintenant ou plus tard." \
  "${NAME} is installed.$\n$\nTo read sheets from photos it needs a model of 21 MB, which is not included. It is downloaded once, now or later."
!insertmacro Text FetchModel "Télécharger le modèle (avec internet)" "Download the model (needs the internet)"
!insertmacro Text DataStays \
  "${NAME} va être désinstallé. Vos tournois et leurs sauvegardes restent sur cet ordinateur." \
  "${NAME} will be uninstalled. Your tournaments and their backups stay on this computer."
!insertmacro Text Running \
  "${NAME} est en marche. Fermez sa fenêtre de texte, puis réessayez." \
  "${NAME} is running. Close its text window, then try again."
!insertmacro Text OldWindows "${NAME} demande Windows 10 ou 11." "${NAME} needs Windows 10 or 11."
!insertmacro Text Tools "Outils de ${NAME}" "${NAME} tools"

; The folder cannot be chosen, since whole folders are removed from it.
!macro ChooseFolder
  StrCpy $INSTDIR "$LOCALAPPDATA\Programs\${NAME}"
!macroend

; A program that is running cannot be opened for writing. It is never ended from here: a round may be under way.
!macro WaitUntilClosed file
  ${DoWhile} ${FileExists} "${file}"
    ClearErrors
    FileOpen $0 "${file}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro WaitUntilClosed "${LAUNCHER}"
  !insertmacro WaitUntilClosed "$INSTDIR\program\jarnac.exe"
  !insertmacro WaitUntilClosed "$INSTDIR\program\python.exe"
  RMDir /r "$INSTDIR\program"
  RMDir /r "$INSTDIR\licences"
  RMDir /r "${TOOLS}"
  Delete "${LAUNCHER}"
  Delete "${READ_ME}"
  Delete "${MENU}\*.lnk"
!macroend

Function .onInit
  !insertmacro ChooseFolder
FunctionEnd

Function un.onInit
  !insertmacro ChooseFolder
FunctionEnd

Section
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Quit
  ${EndIf}
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  ; First, so that an installation that is cut short can be removed.
  WriteUninstaller "${UNINSTALLER}"
  WriteRegStr HKCU "${KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${KEY}" DisplayIcon "${LAUNCHER}"
  WriteRegStr HKCU "${KEY}" UninstallString '"${UNINSTALLER}"'
  WriteRegDWORD HKCU "${KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${KEY}" NoModify 1
  WriteRegDWORD HKCU "${KEY}" NoRepair 1
  File /r "${FOLDER}/*"

  CreateShortcut "$DESKTOP\${NAME}.lnk" "${LAUNCHER}"
  CreateDirectory "${MENU}"
  CreateShortcut "${MENU}\${NAME}.lnk" "${LAUNCHER}"
  CreateShortcut "${MENU}\$(Tools).lnk" "${TOOLS}"
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$DESKTOP\${NAME}.lnk"
  RMDir "${MENU}"
  DeleteRegKey HKCU "${KEY}"
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR"
SectionEnd
