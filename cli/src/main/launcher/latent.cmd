@echo off
rem Runs the Latent that is installed in the folder above this script's. Honours JAVA_HOME and JAVA_OPTS.
setlocal DisableDelayedExpansion

set "LATENT_JAVA=java.exe"
if defined JAVA_HOME set "LATENT_JAVA=%JAVA_HOME%\bin\java.exe"
if defined JAVA_HOME if exist "%LATENT_JAVA%" goto run
if not defined JAVA_HOME for %%j in (java.exe) do if not "%%~$PATH:j"=="" goto run
echo latent: Java 17 or later is needed: install it, or set JAVA_HOME 1>&2
exit /b 1

:run
rem Java refuses two collectors, so one that JAVA_OPTS names takes the place of ours.
set LATENT_COLLECTOR="@%~dp0collector.options"
set "LATENT_OWN=none %JAVA_OPTS%"
set "LATENT_OWN=%LATENT_OWN:"=%"
if not "%LATENT_OWN:GC=%"=="%LATENT_OWN%" set LATENT_COLLECTOR=

"%LATENT_JAVA%" "@%~dp0jvm.options" "-XX:CompilerDirectivesFile=%~dp0compiler.json" %LATENT_COLLECTOR% %JAVA_OPTS% -jar "%~dp0..\lib\latent.jar" %*
exit /b %ERRORLEVEL%
