# Starts precedent with PRECEDENT_PYTHON, or else with an environment of its own, which it prepares on first use.
# It shares that environment with the sh launcher, and runs in Windows PowerShell 5.1 as well as PowerShell 7.

$ErrorActionPreference = 'Stop'
$script = Join-Path $PSScriptRoot 'precedent.py'
$isHook = $args.Count -gt 0 -and $args[0] -eq 'hook'
$onWindows = $env:OS -eq 'Windows_NT'
if ($onWindows) {
    $environments = Join-Path $env:LOCALAPPDATA 'precedent\python'
    $interpreter = 'Scripts\python.exe'
} else {
    $cache = if ($env:XDG_CACHE_HOME) { $env:XDG_CACHE_HOME } else { Join-Path $env:HOME '.cache' }
    $environments = Join-Path $cache 'precedent-python'
    $interpreter = 'bin/python'
}

# An environment fits while its `ready` file repeats the PEP 723 block of precedent.py.
function Find-Environment {
    $wheel = $PSScriptRoot -replace '[\\/]lib[\\/](python[^\\/]*[\\/])?site-packages[\\/].*$'
    if ([IO.File]::Exists("$wheel/pyvenv.cfg")) { return Join-Path $wheel $interpreter }
    if (-not [IO.Directory]::Exists($environments)) { return }
    $lines = [IO.File]::ReadAllLines($script)
    $needs = -join $lines[0..([Array]::IndexOf($lines, '# ///') - 1)]
    foreach ($folder in [IO.Directory]::GetDirectories($environments) | Sort-Object) {
        $python = Join-Path $folder $interpreter
        if (-not ([IO.File]::Exists("$folder/ready") -and [IO.File]::Exists($python))) { continue }
        if ([IO.File]::ReadAllText("$folder/ready").Trim() -ceq $needs) { return $python }
    }
}

# The command that starts Python 3.11 or later. On Windows, python3 is often a stub that opens the Store.
function Find-Python {
    $ErrorActionPreference = 'SilentlyContinue'
    foreach ($name in 'py', 'python3', 'python') {
        if (-not (Get-Command $name -CommandType Application)) { continue }
        & $name -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>$null | Out-Null
        if ($LASTEXITCODE -eq 0) { return $name }
    }
    if (Get-Command uv -CommandType Application) { return 'uv', 'run', '--quiet', '--no-project', '--python', '>=3.11', 'python' }
    throw 'found neither Python 3.11 or later nor uv on PATH; install one, or set PRECEDENT_PYTHON'
}

# It starts outside the project, where no .python-version or uv.toml of the project's applies.
function New-Environment {
    Push-Location -LiteralPath $PSScriptRoot
    try {
        $program, $words = @(Find-Python) + @('-I', '-X', 'utf8', (Join-Path $PSScriptRoot 'prepare.py'), $environments)
        & $program @words | Out-Null
    } finally { Pop-Location }
    if ($LASTEXITCODE -ne 0) { exit 1 }
    Find-Environment
}

# PowerShell reads a bare a,b as an array, and before 7.3 it loses the double quotes in an argument.
function Format-Word($word) {
    $text = $word -join ','
    if ($PSNativeCommandArgumentPassing -in 'Standard', 'Windows') { return $text }
    if ($text -eq '') { return '""' }
    $quote = if ($text -match '\s') { '""' } else { '\"' }
    $text -replace '(\\*)"', ('$1$1' + $quote)
}

try {
    $python = if ($env:PRECEDENT_PYTHON) { $env:PRECEDENT_PYTHON } else { Find-Environment }
    if (-not $python -and $isHook) {
        # A hook never waits on the network.
        if ($args[1] -eq 'session-start') { '{"systemMessage": "precedent is not set up yet: run precedent.ps1 doctor once."}' }
        exit 0
    }
    if (-not $python) { $python = New-Environment }
    $words = @(foreach ($word in $args) { Format-Word $word })
    $ErrorActionPreference = 'Continue'
    if ($MyInvocation.ExpectingInput) {
        $OutputEncoding = [Text.UTF8Encoding]::new($false)
        $input | & $python -I -X utf8 $script @words
    } else {
        & $python -I -X utf8 $script @words
    }
    $code = $LASTEXITCODE
} catch {
    [Console]::Error.WriteLine("precedent: $_")
    $code = 1
}
if ($isHook) { exit 0 }
exit $code
