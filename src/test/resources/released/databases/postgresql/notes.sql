
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.note (
    id integer NOT NULL,
    author integer NOT NULL,
    likes integer NOT NULL
);

COMMENT ON TABLE public.note IS 'dbdyno workload=sql size=scale:1 layout=content:26119c9175989dcf,setup:none seed=1 state=complete';

INSERT INTO public.note VALUES (1, 2, 6);
INSERT INTO public.note VALUES (2, 3, 1);
INSERT INTO public.note VALUES (3, 5, 4);
INSERT INTO public.note VALUES (4, 5, 1);
INSERT INTO public.note VALUES (5, 3, 1);
INSERT INTO public.note VALUES (6, 5, 8);
INSERT INTO public.note VALUES (7, 1, 6);
INSERT INTO public.note VALUES (8, 1, 8);
INSERT INTO public.note VALUES (9, 4, 9);
INSERT INTO public.note VALUES (10, 4, 1);
INSERT INTO public.note VALUES (11, 4, 4);
INSERT INTO public.note VALUES (12, 3, 8);
INSERT INTO public.note VALUES (13, 4, 5);
INSERT INTO public.note VALUES (14, 5, 8);
INSERT INTO public.note VALUES (15, 4, 6);
INSERT INTO public.note VALUES (16, 3, 1);
INSERT INTO public.note VALUES (17, 4, 0);
INSERT INTO public.note VALUES (18, 3, 1);
INSERT INTO public.note VALUES (19, 4, 4);
INSERT INTO public.note VALUES (20, 3, 0);

ALTER TABLE ONLY public.note
    ADD CONSTRAINT note_pkey PRIMARY KEY (id);

