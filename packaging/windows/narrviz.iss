; The Windows installer, for Inno Setup 6. build.py passes the version.
[Setup]
AppName=narrviz
AppVersion={#Version}
DefaultDirName={autopf}\narrviz
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
UninstallDisplayIcon={app}\narrviz.exe

[Files]
Source: "..\..\dist\narrviz\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\narrviz"; Filename: "{app}\narrviz.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.narrviz"; ValueType: string; ValueData: "narrviz.project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\narrviz.project"; ValueType: string; ValueData: "narrviz project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\narrviz.project\DefaultIcon"; ValueType: string; ValueData: "{app}\narrviz.exe,0"
Root: HKA; Subkey: "Software\Classes\narrviz.project\shell\open\command"; ValueType: string; ValueData: """{app}\narrviz.exe"" ""%1"""
