-- name: macros
-- Student's t at 97.5%: tabled for few degrees of freedom, then within 0.01 by its series.
CREATE MACRO t_quantile(df) AS CASE
    WHEN df < 2 THEN NULL
    WHEN df < 5 THEN [4.303, 3.182, 2.776][df - 1]
    ELSE 1.959964 + 2.372272 / df + 2.8225 / df ^ 2 + 2.5558 / df ^ 3
END;
-- Half the width of the 95% interval of a mean. It is null under three values, where it would be wider than the scale.
CREATE MACRO margin(x) AS t_quantile(count(x) - 1) * stddev_samp(x) / sqrt(count(x));
-- The competence with the lowest mean; the first, where they tie.
CREATE MACRO weakest_of(a, b, c, d, e) AS
    CASE WHEN a IS NOT NULL THEN list_position([a, b, c, d, e], least(a, b, c, d, e)) END;
