//! What is made from the declarations for people to read: the editor's list of entities, and the reference pages.

mod fgd;
mod pages;
