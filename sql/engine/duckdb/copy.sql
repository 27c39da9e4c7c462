copy (
{{ select }}
) to {{ path | literal }} (
    use_tmp_file false,
    preserve_order true,
    {{ {
        'parquet': 'format parquet',
        'csv': 'format csv, header true',
        'json': 'format json, array true',
        'jsonl': 'format json',
    }[format] }}
)
