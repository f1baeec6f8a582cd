-- name: macros
-- Half the width of the 95% interval of a mean. It is null under three values, where it would be wider than the scale.
CREATE MACRO margin(x) AS CASE WHEN count(x) >= 3 THEN t_quantile(count(x) - 1) * stddev_samp(x) / sqrt(count(x)) END;
-- The competence with the lowest mean; the first, where they tie.
CREATE MACRO weakest_of(a, b, c, d, e) AS
    CASE WHEN a IS NOT NULL THEN list_position([a, b, c, d, e], least(a, b, c, d, e)) END;
