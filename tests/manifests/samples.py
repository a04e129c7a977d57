"""A manifest of each format as projects write them, and what it declares as `name` or `name (scope)`."""

SAMPLES = {
    "pyproject.toml": (
        """[project]
name = "my_app"
dependencies = ["Flask>=3", "celery [redis] ; python_version > '3'", "lib @ git+https://example.invalid/lib", "core"]
optional-dependencies = { s3 = ["boto3"], all = ["my-app[s3]"] }
[dependency-groups]
dev = ["pytest", { include-group = "lint" }]
[tool.uv.sources]
core = { workspace = true }
[tool.mypy]
plugins = ["pydantic.mypy"]
""",
        "Flask, celery, lib, core (local), boto3 (optional), pytest (development)",
    ),
    "poetry/pyproject.toml": (
        """[tool.poetry.dependencies]
python = "^3.11"
Django = "^5"
numpy = [{ version = "1", python = "<3.12" }, { version = "2", python = ">=3.12" }]
ujson = { version = "*", optional = true }
[tool.poetry.group.test.dependencies]
pytest = "*"
""",
        "Django, numpy, ujson (optional), pytest (development)",
    ),
    "requirements.txt": (
        """# Everything for production
--index-url https://example.invalid/simple
Flask == 3.0  # web
-e git+https://example.invalid/fork.git#egg=forked
-e .
./libs/local_thing
https://example.invalid/archive.zip
requests[socks]>=2 \\
    --hash=sha256:00
""",
        "Flask, forked, requests",
    ),
    "requirements/compiled.txt": (
        """flask==3.0
    # via -r base.in
jinja2==3.1
    # via
    #   -c pins.txt
    #   flask
click==8.1
    # via
    #   flask
    #   my-app (pyproject.toml)
werkzeug==3.0    # via flask
""",
        "flask, click",
    ),
    "dev-requirements.txt": ("pytest\n", "pytest (development)"),
    "Pipfile": (
        '[[source]]\nname = "main"\n[packages]\nflask = "*"\n"a.b" = {version = "*"}\n[dev-packages]\npytest = "*"\n'
        '[requires]\npython_version = "3"\n[scripts]\nserve = "flask run"\n',
        "flask, a.b, pytest (development)",
    ),
    "setup.cfg": (
        "[options]\ninstall_requires =\n    flask>=3  # web\n    # celery\n[options.extras_require]\ns3 = boto3\n",
        "flask, boto3 (optional)",
    ),
    "setup.py": (
        'BASE = ["flask>=3"]\nraise SystemExit\nsetup(name="app", install_requires=BASE + ["rq"], '
        'extras_require={"s3": ["boto3"]})\n',
        "flask, rq, boto3 (optional)",
    ),
    "package.json": (
        """{"name": "app", "scripts": {"build": "vite"}, "overrides": {"minimist": "1"},
"dependencies": {"@scope/a": "1", "old": "npm:@new/name@^2", "ui": "workspace:*", "//": "a note"},
"devDependencies": {"vite": "5", "react": "19"}, "peerDependencies": {"react": "*"}}
""",
        "@scope/a, @new/name, ui (local), react (optional), vite (development)",
    ),
    "composer.json": (
        '{"require": {"php": "^8", "ext-json": "*", "predis/predis": "2"}, "require-dev": {"pestphp/pest": "3"},\n'
        '"conflict": {"a/b": "1"}}\n',
        "predis/predis, pestphp/pest (development)",
    ),
    "Cargo.toml": (
        """[package]
name = "app"
[dependencies]
pg = { package = "tokio-postgres", version = "1" }
core = { path = "core" }
[dependencies.serde]
version = "1"
[target.'cfg(unix)'.dependencies]
nix = "1"
[build-dependencies]
cc = "1"
[workspace.dependencies]
anyhow = "1"
[patch.crates-io]
log = { path = "log" }
""",
        "tokio-postgres, core (local), serde, cc (development), nix, anyhow (catalog)",
    ),
    "go.mod": (
        """module example.invalid/app
go 1.22
require github.com/lib/pq v1.0.0
require (
\t"github.com/redis/go-redis/v9" v9.0.0 // the cache
\tgolang.org/x/sys v0.1.0 // indirect
\texample.invalid/core v0.0.0
)
exclude (
\tgithub.com/old/one v1.0.0
)
replace example.invalid/core => ../core
""",
        "github.com/lib/pq, github.com/redis/go-redis/v9, example.invalid/core (local)",
    ),
    "Gemfile": (
        """ruby file: ".ruby-version"
gem "rails", "~> 8" # it's the framework
# gem "resque"
=begin
gem "delayed_job"
=end
gem('pg',
    require: "other")
group :development, :test do
  if ENV["CI"]
    gem "simplecov"
  end
  gem "rspec" unless ENV["FAST"]
end
gem "puma", group: :production
gem "pry", :groups => [:development]
gem "engine", path: "engines/one"
gem "plugin-#{name}"
""",
        "rails, pg, simplecov (development), rspec (development), puma, pry (development), engine (local)",
    ),
    "app.gemspec": (
        'Gem::Specification.new do |s|\n  s.summary = %q{This gem\'s small}\n  s.add_dependency "rack", ">= 2"\n'
        '  s.add_development_dependency("rake")\nend\n',
        "rack, rake (development)",
    ),
    "pom.xml": (
        """<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"><groupId>com.me</groupId><artifactId>app</artifactId>
<version>1</version><properties><pg.group>org.postgresql</pg.group></properties>
<dependencyManagement><dependencies><dependency><groupId>a</groupId><artifactId>managed</artifactId></dependency>
</dependencies></dependencyManagement>
<dependencies>
<dependency><groupId>${pg.group}</groupId><artifactId> postgresql </artifactId>
<exclusions><exclusion><groupId>a</groupId><artifactId>excluded</artifactId></exclusion></exclusions></dependency>
<!-- <dependency><groupId>a</groupId><artifactId>commented</artifactId></dependency> -->
<dependency><groupId>${project.groupId}</groupId><artifactId>core</artifactId></dependency>
<dependency><groupId>junit</groupId><artifactId>junit</artifactId><scope>test</scope></dependency>
</dependencies></project>
""",
        "org.postgresql:postgresql, com.me:core (local), junit:junit (development)",
    ),
    "build.gradle": (
        """buildscript { dependencies { classpath 'com.tools:plugin:1' } }
group = 'com.me'
ext.jedis = 'redis.clients:jedis:5'
dependencies {
  implementation platform('org.boms:bom:1')
  implementation "org.a:one:${versions["a"]}", 'org.a:two:1@aar'
  api group: 'org.b', name: 'named', version: '1'
  implementation jedis
  runtimeOnly('org.c:three') {
    exclude group: 'org.c', module: 'excluded'
    because 'see:this'
  }
  // implementation 'org.d:commented:1'
  /* implementation 'org.d:blocked:1' */
  implementation project(':core')
  constraints { implementation 'org.e:pinned:1' }
  testImplementation 'junit:junit:4'
}
""",
        "com.tools:plugin (development), org.a:one, org.a:two, org.b:named, redis.clients:jedis, org.c:three, "
        "junit:junit (development)",
    ),
    "build.gradle.kts": (
        """val ktor = "io.ktor"
kotlin { sourceSets {
  commonMain.dependencies { implementation("$ktor:ktor-client-core:3") }
  val commonTest by getting { dependencies { implementation(kotlin("test")) } }
} }
dependencies {
  implementation(
    "org.a:wrapped:1"
  )
  implementation("org.a", "positional", "1")
  "api"(group = "org.b", name = "named")
  add("implementation", "org.c:added:1")
}
""",
        "io.ktor:ktor-client-core, org.jetbrains.kotlin:kotlin-test (development), org.a:wrapped, org.a:positional, "
        "org.b:named, org.c:added",
    ),
    "gradle/libs.versions.toml": (
        '[versions]\nsdk = "35"\n[libraries]\na = "org.a:one:1"\nb = { module = " org.b:two" }\n'
        'c = { group = "org.c", name = "three", version.ref = "sdk" }\n[plugins]\nd = "org.d:1"\n',
        "org.a:one (catalog), org.b:two (catalog), org.c:three (catalog)",
    ),
    "App.csproj": (
        """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><Driver>Npgsql</Driver></PropertyGroup><ItemGroup>
<PackageReference Include="$(Driver)" /><packagereference include="Dapper;Polly"><Version>1</Version></packagereference>
<PackageReference Include="StyleCop.Analyzers" PrivateAssets="All" /><PackageReference Update="Elsewhere" />
<ProjectReference Include="..\\Core\\Core.csproj" /></ItemGroup></Project>
""",
        "Npgsql, Dapper, Polly, StyleCop.Analyzers (development)",
    ),
    "pubspec.yaml": (
        "name: app\ndependencies:\n  flutter:\n    sdk: flutter\n  http:\n  core:\n    path: ../core\n"
        "dev_dependencies:\n  test: any\ndependency_overrides:\n  meta: 1.0.0\n",
        "flutter, http, core (local), test (development)",
    ),
    "mix.exs": (
        """defmodule App.MixProject do
  def project do
    [app: :app, deps: deps() ++ drivers(), dialyzer: [plt_file: {:no_warn, "priv/plts"}]]
  end

  defp deps do
    [
      {:oban, "~> 2.0"},
      # {:exq, "~> 1.0"},
      {:uuid, "~> 1.0",
       hex: :uuid_erl},
      {:credo, "~> 1.0", only: [:dev, :docs]},
      {:core, in_umbrella: true}
    ]
  end

  defp drivers, do: [{:postgrex, @version, optional: true}]
  defp docs, do: [{:readme, [title: "Read me"]}]
end
""",
        "oban, uuid_erl, credo (development), core (local), postgrex (optional)",
    ),
    "pip-requirements": ("flask==3.0\n", "flask"),
    "environment.yml": (
        """name: lab
channels: [conda-forge]
dependencies:
  - python=3.12
  - conda-forge::numpy >=2
  - pandas=2.2=py312_0
  - pip
  - pip:
      - httpx[http2]==0.28
      - -e .
""",
        "numpy, pandas, httpx",
    ),
    "pixi.toml": (
        """[dependencies]
python = "3.12.*"
polars = "*"
[pypi-dependencies]
app = { path = ".", editable = true }
[target.linux-64.dependencies]
jax = "*"
[feature.test.dependencies]
pytest = "*"
""",
        "polars, app (local), jax, pytest (optional)",
    ),
    "deno.jsonc": (
        """{
  // "dayjs": "npm:dayjs",
  "imports": {
    "@std/path": "jsr:@std/path@^1",
    "dates/": "npm:/moment@2/",
    "@/": "./src/",
  },
}
""",
        "@std/path, moment",
    ),
    "Package.swift": (
        """let package = Package(name: "App", dependencies: [
    .package(url: "https://example.invalid/vapor/vapor.git", from: "4.0.0"),
    // .package(url: "https://example.invalid/old/kitura.git", from: "2.0.0"),
    .package(name: "Core", path: "../core"),
], targets: [.binaryTarget(name: "Blob", url: "https://example.invalid/blob.zip")])
""",
        "vapor, core (local)",
    ),
    "compose.yaml": (
        """services:
  db:
    image: "postgres:${VERSION:-16}" # pinned
    environment:
      image: mysql
    ports:
    - 5432:5432
  web:
    build:
      context: .
    image: me/web
  mail:
    profiles: [dev]
    image: ${REGISTRY:?say which-one}/mailpit
volumes:
  data:
""",
        "postgres, mailpit (optional)",
    ),
    "docker-compose.prod.yml": (
        """x-db: &db
  image: postgres:16@sha256:00
services:
  db: { <<: *db, ports: !override ["5432"] }
  cache: { image: "${CACHE:-redis:7}" }
  search: { image: "registry.example.invalid:5000/team/search:${TAG}", profiles: [full] }
  web: { build: ., image: me/web }
  worker: { image: "me/web:latest" }
  unknown: { image: $IMAGE }
volumes:
  data:
""",
        "postgres, redis, registry.example.invalid:5000/team/search (optional)",
    ),
}
