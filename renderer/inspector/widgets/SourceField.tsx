import { Download, Library, Upload } from "lucide-react";
import { asText } from "../../graph/settings.ts";
import { host } from "../../host.ts";
import { openDialog } from "../../state/actions.ts";
import { edit } from "../../state/history.ts";
import { useApp } from "../../state/store.ts";
import { useFetched } from "../../ui/useFetched.ts";
import { type FieldProps, useSurroundings } from "../field.ts";

const SOURCES = ["file", "sample", "market"];
const listMarkets = () => host.listMarkets();

export function SourceField({ label }: FieldProps) {
  const { node } = useSurroundings();
  const samples = useApp((state) => state.welcome.samples);
  const markets = useFetched(listMarkets, node.settings.market) ?? [];
  const kind = SOURCES.find((name) => node.settings[name] !== undefined);
  const source = kind ? asText(node.settings[kind]) : "";
  const sample = samples.find(({ id }) => kind === "sample" && id === source);
  const listed = sample ?? markets.find(({ id }) => kind === "market" && id === source);

  /** The other settings spoke of the old prices, and so did the anchor if these were the only ones. */
  function choose(option: string) {
    const [name, ...id] = option.split(":");
    edit((circuit) => {
      const sources = circuit.nodes.filter(({ type }) => type === node.type);
      for (const each of sources) if (each.id === node.id) each.settings = { [name]: id.join(":") };
      if (sources.length === 1) delete circuit.anchor;
    });
  }

  return (
    <>
      <select
        aria-label={label}
        value={listed ? `${kind}:${source}` : ""}
        onChange={(event) => choose(event.target.value)}
      >
        {!listed && (
          <option value="" disabled>
            {source || "Choose prices"}
          </option>
        )}
        {markets.length > 0 && (
          <optgroup label="Your library">
            {markets.map(({ id, name }) => (
              <option key={id} value={`market:${id}`}>
                {name}
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label="Samples">
          {samples.map(({ id, title }) => (
            <option key={id} value={`sample:${id}`}>
              {title}
            </option>
          ))}
        </optgroup>
      </select>
      <div className="button-row">
        <button className="small" onClick={() => openDialog({ kind: "import", node: node.id })}>
          <Upload />
          Import…
        </button>
        <button className="small" onClick={() => openDialog({ kind: "download", node: node.id })}>
          <Download />
          Download…
        </button>
        <button className="small" onClick={() => openDialog({ kind: "library", node: node.id })}>
          <Library />
          Library…
        </button>
      </div>
      {sample && <small className="muted">{sample.credit}</small>}
    </>
  );
}
