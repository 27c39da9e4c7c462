{# A check, as a script makes it: the first problem that it finds is the error. #}
select {{ db.fail_with("problem") }} as problem
from (
    {{ problems | nest }}
) as problems
