// Runs the pack away from the page, which can then end it whatever the student's code does.
let python, page, settings;
const quiet = {messageCallback() {}, errorCallback() {}};

async function start(given) {
  settings = given;
  const pack = fetch(settings.pack, {cache: "no-cache"});
  const {loadPyodide} = await import(settings.pyodide + "pyodide.mjs");
  python = await loadPyodide({
    indexURL: settings.pyodide,
    env: {HOME: "/home/pyodide", PYTHONHASHSEED: "0", MPLBACKEND: "Agg"},
  });
  python.FS.writeFile("/check.pyz", new Uint8Array(await (await pack).arrayBuffer()));
  // The report names a library that could not be fetched.
  await python.loadPackage(settings.libraries, quiet).catch(() => {});
  python.runPython("import sys; sys.path.insert(0, '/check.pyz')");
  python.pyimport("grader.selfcheck.importer").import_from("/check.pyz");
  page = python.pyimport("grader.selfcheck.page");
}

async function check({files, tasks}) {
  const folder = python.runPython("import tempfile; tempfile.mkdtemp()");
  for (const {name, bytes} of files) python.FS.writeFile(`${folder}/${name}`, bytes);
  const path = files.length === 1 ? `${folder}/${files[0].name}` : folder;
  await python.loadPackagesFromImports(page.imports_of(path), quiet).catch(() => {});
  postMessage({state: "running"});
  const [report, problem] = page.web_report("/check.pyz", path, tasks, settings.language).toJs();
  postMessage({state: "done", report, problem});
}

onmessage = ({data}) => data.settings
  ? start(data.settings).then(() => postMessage({state: "ready"}), () => postMessage({state: "no_python"}))
  : check(data).catch(() => postMessage({state: "crashed"}));
