{# A header's cells as one text. Spaces, quotes and letter case mean nothing there. #}
{% macro bare(cells, composed) %}lower({{ db.without(composed % ("concat_ws(',', %s)" % cells | join(", ")), '[\\pZ\\p{Cc}\\p{Cf}"]') }}){% endmacro %}

{# Drops the blank rows, and the header at the given place if its cells are the ones that were seen. #}
{% macro kept_rows(header_at, cells, bare_header, composed="%s") %}
{% if header_at is none %}
where start is not null
{%- elif not cells %}
where start is not null and place > {{ header_at }}
{%- else %}
-- Drop blank rows and the header. A header that names other columns stays, for a check to report.
where case
    when place > {{ header_at }} then start is not null
    else {{ bare(cells, composed) }} <> lower({{ bare_header | literal }})
end
{%- endif %}
{% endmacro %}
