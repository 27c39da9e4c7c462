(
    {{ query | verbatim }}
) as query
