-- The checksums of two scans of the source must agree.
select concat(
    'The source changed between two scans, so its counts would not agree; copy it into a ',
    'table first, or wait until it is no longer being written.'
) as problem
from {{ scans }}
where changed
limit 1
