; Installs for the current user, without administrator rights. for_windows.py defines VERSION, BUNDLE, ICON and SETUP.
; Levels and runs live in $LOCALAPPDATA\neurocade, which nothing here touches.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Neurocade"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Neurocade"
BrandingText "Neurocade ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Neurocade"
VIAddVersionKey FileDescription "Neurocade installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "GNU General Public License, version 3"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define APP "$INSTDIR\neurocade.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Neurocade"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Neurocade ${VERSION} for you alone.$\n$\nAny levels and runs that you have are kept.$\n$\nIt is free software under the GNU General Public License, version 3, with no warranty. Help > About Neurocade has the terms, and says where the source code is."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Neurocade. Your levels and runs are kept."
!define MUI_FINISHPAGE_RUN "${APP}"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows refuses to open a running program for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Neurocade is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro WaitUntilClosed "${APP}"
  !insertmacro WaitUntilClosed "$INSTDIR\neurocade.com"
  ${If} ${FileExists} "$INSTDIR\_internal\sandbox\*"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  Delete "${APP}"
  Delete "$INSTDIR\neurocade.com"
  Delete "$INSTDIR\LICENCES.txt"
!macroend

; A suffix that another program opens stays with it, and Neurocade joins its "Open with" list.
!macro AddFileType SUFFIX TITLE
  ReadRegStr $0 HKCR ".${SUFFIX}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "Software\Classes\.${SUFFIX}" "" "Neurocade.${SUFFIX}"
  ${EndIf}
  WriteRegStr HKCU "Software\Classes\.${SUFFIX}\OpenWithProgids" "Neurocade.${SUFFIX}" ""
  WriteRegStr HKCU "Software\Classes\Neurocade.${SUFFIX}" "" "${TITLE}"
  WriteRegStr HKCU "Software\Classes\Neurocade.${SUFFIX}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "Software\Classes\Neurocade.${SUFFIX}\shell\open\command" "" '"${APP}" "%1"'
!macroend

!macro RemoveFileType SUFFIX
  DeleteRegValue HKCU "Software\Classes\.${SUFFIX}\OpenWithProgids" "Neurocade.${SUFFIX}"
  DeleteRegKey HKCU "Software\Classes\Neurocade.${SUFFIX}"
  ReadRegStr $0 HKCU "Software\Classes\.${SUFFIX}" ""
  ${If} $0 == "Neurocade.${SUFFIX}"
    DeleteRegValue HKCU "Software\Classes\.${SUFFIX}" ""
    DeleteRegKey /ifempty HKCU "Software\Classes\.${SUFFIX}"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram ; an older version's files must not linger
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Neurocade.lnk" "${APP}"
  !insertmacro AddFileType gdat "GDE level"
  !insertmacro AddFileType gmd "Geometry Dash level"
  !insertmacro AddFileType ncrun "Neurocade run"
  ${RefreshShellIcons}

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Neurocade"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${APP},0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR" ; stays if the user has put anything there
  Delete "$SMPROGRAMS\Neurocade.lnk"
  !insertmacro RemoveFileType gdat
  !insertmacro RemoveFileType gmd
  !insertmacro RemoveFileType ncrun
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  ${RefreshShellIcons}
SectionEnd
