import { useState } from "react";
import {
  COLUMN_ROLES,
  type ColumnRole,
  type FileLayout,
  type ReadingSettings,
  readingSettings,
} from "#engine/market/reading";

interface Props {
  layouts: FileLayout[];
  reading: ReadingSettings;
  onChange: (reading: ReadingSettings) => void;
}

const ROLES: Record<ColumnRole, string> = {
  date: "Date",
  time: "Time of day",
  symbol: "Symbol",
  open: "Open",
  high: "High",
  low: "Low",
  close: "Close",
  adjustedClose: "Adjusted close",
  volume: "Volume",
  extra: "Variable for formulas",
  ignore: "Ignore",
};

const ENCODINGS = [
  "utf-16le",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
];

/** How each column was read, and the settings that put a misreading right. */
export function Corrections({ layouts, reading, onChange }: Props) {
  const [file, setFile] = useState(0);
  const layout = layouts.at(file) ?? layouts.at(0);
  const { shape } = readingSettings;

  const setting = (name: Exclude<keyof ReadingSettings, "columns">, unset: string, options: string[]) => (
    <label className="dialog-field" title={shape[name].meta()?.description}>
      <span>{shape[name].meta()?.title}</span>
      <select
        value={reading[name] ?? ""}
        onChange={(event) => onChange({ ...reading, [name]: event.target.value || undefined })}
      >
        <option value="">{unset}</option>
        {options.map((option) => (
          <option key={option} value={option}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );

  const setRole = (key: string, role: ColumnRole) =>
    onChange({ ...reading, columns: { ...reading.columns, [key]: role } });
  const roleOf = ({ key, role }: FileLayout["columns"][number]) =>
    reading.columns && Object.hasOwn(reading.columns, key) ? reading.columns[key] : role;

  return (
    <div className="dialog-stack">
      <h3>How it was read</h3>
      {layouts.length > 1 && (
        <select aria-label="File" value={file} onChange={(event) => setFile(Number(event.target.value))}>
          {layouts.map((each, index) => (
            <option key={index} value={index}>
              {each.file} ({index + 1} of {layouts.length})
            </option>
          ))}
        </select>
      )}
      {layout && (
        <>
          <p className="muted import-form">
            {layouts.length === 1 && `${layout.file}: `}
            {layout.form}
          </p>
          <div className="import-columns" tabIndex={0}>
            <table className="data-table" aria-label="Columns">
              <thead>
                <tr>
                  <th>Column</th>
                  <th>Role</th>
                  <th>Read as</th>
                </tr>
              </thead>
              <tbody>
                {layout.columns.map((column, index) => (
                  <tr key={index}>
                    <td title={column.label}>{column.label}</td>
                    <td>
                      <select
                        aria-label={`Role of ${column.label}`}
                        value={roleOf(column)}
                        onChange={(event) => setRole(column.key, event.target.value as ColumnRole)}
                      >
                        {COLUMN_ROLES.map((role) => (
                          <option key={role} value={role}>
                            {ROLES[role]}
                          </option>
                        ))}
                      </select>
                    </td>
                    <td className="muted">{column.readAs}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        </>
      )}
      <div className="dialog-fields">
        {setting("dateOrder", "From the file", shape.dateOrder.unwrap().options)}
        {setting("decimal", "From the file", shape.decimal.unwrap().options)}
        {setting("timeZone", "UTC", Intl.supportedValuesOf("timeZone"))}
        {layout?.sheets
          ? setting("sheet", "From the file", layout.sheets)
          : setting("encoding", "utf-8", ENCODINGS)}
      </div>
    </div>
  );
}
