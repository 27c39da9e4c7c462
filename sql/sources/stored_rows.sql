-- The rows that are needed, so that the source is read only once.
{{ rows.select }}
