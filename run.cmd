@echo off
rem .\run [ARGS] plays, and .\run test runs the tests. The first use makes a virtual environment in .venv.
rem PYTHON picks the interpreter, and VENV the folder.
setlocal
set "root=%~dp0"
if not defined VENV set "VENV=%root%.venv"
set "use=play"
set "extra="
if "%~1"=="test" set "use=test"
if "%~1"=="test" set "extra=[test]"

rem Install again only when pyproject.toml has changed.
fc /b "%root%pyproject.toml" "%VENV%\ready-%use%" >nul 2>nul && goto ready
echo Setting up %VENV% (first use only)... 1>&2
if exist "%VENV%\Scripts\python.exe" goto install
if not defined PYTHON py -3 -c "" >nul 2>nul && set "PYTHON=py -3"
if not defined PYTHON set "PYTHON=python"
%PYTHON% -c "import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))" >nul 2>nul || goto no_python
%PYTHON% -m venv "%VENV%" || exit /b 1
:install
"%VENV%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%root%.%extra%" <nul 1>&2 || exit /b 1
copy /y "%root%pyproject.toml" "%VENV%\ready-%use%" >nul

:ready
if "%use%"=="test" goto test
"%VENV%\Scripts\python.exe" -P -m underlock %*
exit /b %errorlevel%

:test
cd /d "%root%"
"%VENV%\Scripts\python.exe" -m pytest -n auto %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:no_python
echo Underlock needs Python 3.11 or later, and none was found. 1>&2
exit /b 1
