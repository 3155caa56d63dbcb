@echo off
rem Double-click this file to start Mixwright. It uses the newest Python that Mixwright can run on.
cd /d "%~dp0"
set "PYTHON=python"
for %%v in (3.14 3.13 3.12 3.11) do py -%%v -c "" >nul 2>&1 && set "PYTHON=py -%%v" && goto start

:start
%PYTHON% run.py
if errorlevel 1 (
    echo.
    echo Mixwright has stopped. If Python is missing, install Python 3.14 from python.org and try again.
    pause
)
