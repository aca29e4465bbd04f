@echo off
rem .\run [ARGS] plays, and .\run test runs the tests. The first use makes a virtual environment in .venv.
rem PYTHON picks the interpreter, and VENV the folder.
setlocal
set "root=%~dp0"
if not defined VENV set "VENV=%root%.venv"
for %%F in ("%VENV%") do set "VENV=%%~fF"
set "use=play"
set "extra="
if "%~1"=="test" set "use=test"
if "%~1"=="test" set "extra=[test]"

rem Install again only when the size or the date of pyproject.toml has changed, or the checkout has moved.
for %%F in ("%root%pyproject.toml") do set "wanted=%%~fF %%~zF %%~tF."
set "found=none"
if exist "%VENV%\ready-%use%" set /p found=<"%VENV%\ready-%use%"
rem The stamp is written in quotes, since a path may hold an ampersand.
set "found=%found:"=%"
if "%found%"=="%wanted%" goto ready
echo Setting up "%VENV%" (first use only)... 1>&2
if exist "%VENV%\Scripts\python.exe" goto install
if not defined PYTHON goto find
set launch="%PYTHON:"=%"
goto check
:find
set "launch=python"
py -3 --version >nul 2>nul
if not errorlevel 1 set "launch=py -3"
:check
rem tomllib came with Python 3.11.
%launch% -c "import tomllib" >nul 2>nul
if errorlevel 1 goto no_python
%launch% -m venv "%VENV%"
if errorlevel 1 exit /b 1
:install
"%VENV%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --editable "%root%.%extra%" <nul 1>&2
if errorlevel 1 exit /b 1
>"%VENV%\ready-%use%" echo "%wanted%"

:ready
if "%use%"=="test" goto test
set "UNDERLOCK_COMMAND=%~0"
"%VENV%\Scripts\python.exe" -P -m underlock %*
exit /b %errorlevel%

:test
cd /d "%root%"
"%VENV%\Scripts\python.exe" -m pytest -n auto --dist worksteal %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:no_python
echo Underlock needs Python 3.11 or later, and none was found. 1>&2
exit /b 1
